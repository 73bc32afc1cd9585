# Keys, codebooks, corrections, lists, and several rules that fit.
