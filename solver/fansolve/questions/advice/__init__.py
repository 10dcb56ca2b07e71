"""`advise`: the chance of winning and the expected payment after each choice.

`choices` lists what the player may do, and the `adviser` weighs each. `finder` lists the likeliest legal
winning hands, the `targets`, with the help of `odds`, `hopes` and `trials`. `routes` lays out the hands on
the way to them, the `stops`, as the nodes of the kernel's race, which gives their figures. Where few draws or
tiles are left, `endgame` lays out every hand instead. `prizes` puts each win to the scorer and the payments.
What is assumed of the other players is in `pace`, `flow` and `rivals`.
"""
