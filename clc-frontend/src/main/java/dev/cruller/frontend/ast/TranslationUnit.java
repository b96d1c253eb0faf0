package dev.cruller.frontend.ast;

import java.util.List;

/** A source file after preprocessing. */
public record TranslationUnit(List<Declaration> declarations) {}
