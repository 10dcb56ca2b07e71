"""Why a hand scores what it does. Every sentence is derived from the rule set's declarations."""
