//! Exact mathematics: numbers, games, thermographs, heaps, coin rows and rulesets.
