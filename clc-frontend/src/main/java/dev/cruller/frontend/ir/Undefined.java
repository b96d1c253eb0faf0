package dev.cruller.frontend.ir;

/** A value that the program never set. */
public record Undefined(Type type) implements Value {}
