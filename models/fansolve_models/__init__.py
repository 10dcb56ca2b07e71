"""What mahjong is: tiles, hands, the rule vocabulary, the rule sets and the constraint models."""
