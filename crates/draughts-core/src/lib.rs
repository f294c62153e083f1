//! Fast, exact move generation and whole games for English, International, Russian, Turkish and Giveaway draughts.
