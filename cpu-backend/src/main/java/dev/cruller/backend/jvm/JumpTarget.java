package dev.cruller.backend.jvm;

/** Names a {@link Stmt.Labeled} or a {@link Stmt.Repeat}. Targets compare by identity. */
public final class JumpTarget {}
