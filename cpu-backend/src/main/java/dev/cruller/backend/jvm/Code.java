package dev.cruller.backend.jvm;

import java.util.ArrayList;
import java.util.List;

/** A list of statements under construction. */
public final class Code {
    private final List<Stmt> statements = new ArrayList<>();

    public List<Stmt> statements() {
        return statements;
    }

    public void add(Stmt statement) {
        statements.add(statement);
    }

    public void set(Local target, Expr value) {
        add(new Stmt.Assign(target, value));
    }

    /** A new variable with a first value. */
    public Local variable(Expr value) {
        Local local = new Local(value.type());
        set(local, value);
        return local;
    }

    /** A value that can be used many times, as long as no variable in it changes. */
    public Expr keep(Expr value) {
        return value instanceof Local || value instanceof Expr.Literal ? value : variable(value);
    }

    public void run(Expr effect) {
        add(new Stmt.Do(effect));
    }

    public void jump(JumpTarget label) {
        add(new Stmt.Jump(label));
    }

    /** Each of the following adds a statement, and gives its body to be filled, now or later. */
    public Code when(Expr condition) {
        Code body = new Code();
        add(new Stmt.If(condition, body.statements, new ArrayList<>(), false));
        return body;
    }

    public Code labeled(JumpTarget label) {
        Code body = new Code();
        add(new Stmt.Labeled(label, body.statements));
        return body;
    }

    public Code repeat(JumpTarget label) {
        Code body = new Code();
        add(new Stmt.Repeat(label, body.statements));
        return body;
    }

    /** Holds this place for statements that turn out to be needed later. */
    public Code reserve() {
        return labeled(new JumpTarget());
    }

    public void either(Expr condition, Code ifTrue, Code ifFalse) {
        add(new Stmt.If(condition, ifTrue.statements, ifFalse.statements, false));
    }

    public void usually(Expr condition, Code usual, Code rare) {
        add(new Stmt.If(condition, usual.statements, rare.statements, true));
    }
}
