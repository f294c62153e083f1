//! A draughts engine for every rule set: search, exact endgames, matches and the Hub protocol.
