package dev.cruller.backend.jvm;

import java.util.List;

/** Does something. Bodies are mutable lists. */
public sealed interface Stmt {
    default List<List<Stmt>> bodies() {
        return List.of();
    }

    /** What the statement itself evaluates, apart from its bodies. */
    default List<Expr> operands() {
        return List.of();
    }

    /** What follows is on this line, for profilers. All those of a routine name one file, as its class can name no more. */
    record Line(String file, int number) implements Stmt {}

    /** Sets a variable. */
    record Assign(Local target, Expr value) implements Stmt {
        @Override
        public List<Expr> operands() {
            return List.of(value);
        }
    }

    /** Evaluates an expression without a value. */
    record Do(Expr effect) implements Stmt {
        @Override
        public List<Expr> operands() {
            return List.of(effect);
        }
    }

    /** Sets a field of an object. */
    record Put(Expr.Field field, Expr value) implements Stmt {
        @Override
        public List<Expr> operands() {
            return List.of(field, value);
        }
    }

    /** A two-way choice. A rare {@code ifFalse} is expected never to reach the JIT compiler. */
    record If(Expr condition, List<Stmt> ifTrue, List<Stmt> ifFalse, boolean falseIsRare) implements Stmt {
        @Override
        public List<List<Stmt>> bodies() {
            return List.of(ifTrue, ifFalse);
        }

        @Override
        public List<Expr> operands() {
            return List.of(condition);
        }
    }

    /** A jump to the label goes to the end of the body. */
    record Labeled(JumpTarget label, List<Stmt> body) implements Stmt {
        @Override
        public List<List<Stmt>> bodies() {
            return List.of(body);
        }
    }

    /** A jump to the label goes to the start of the body. Running off the body's end leaves the loop. */
    record Repeat(JumpTarget label, List<Stmt> body) implements Stmt {
        @Override
        public List<List<Stmt>> bodies() {
            return List.of(body);
        }
    }

    /** Goes to a label around it. */
    record Jump(JumpTarget label) implements Stmt {}

    /** Throws an exception. */
    record Throw(Expr exception) implements Stmt {
        @Override
        public List<Expr> operands() {
            return List.of(exception);
        }
    }

    /** Calls another generated method, and takes the jump that ended it, if one did. */
    record Call(Routine routine) implements Stmt {}
}
