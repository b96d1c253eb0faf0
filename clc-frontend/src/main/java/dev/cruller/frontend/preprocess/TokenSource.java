package dev.cruller.frontend.preprocess;

/** Gives tokens one at a time, and then end tokens for ever. */
public interface TokenSource {
    Token next();
}
