//! Folk games: a game file compiled to masks and tables.
