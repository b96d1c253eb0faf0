package dev.cruller.frontend.typed;

import java.util.List;

/** The functions and the named static variables that a source file defines, in its order. */
public record TypedUnit(List<FunctionSymbol> functions, List<ObjectSymbol> variables) {}
