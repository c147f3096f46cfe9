"""`python -m modelc` is the `modelc` command."""

from modelc_command import main

main()
