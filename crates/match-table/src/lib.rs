//! Win and draw bookkeeping for a series between two players, with Elo estimates and SPRT.
