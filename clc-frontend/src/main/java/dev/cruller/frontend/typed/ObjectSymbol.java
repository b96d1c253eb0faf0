package dev.cruller.frontend.typed;

import dev.cruller.frontend.types.CType;
import dev.cruller.frontend.types.Qualified;
import dev.cruller.ir.Linkage;
import dev.cruller.ir.Location;
import dev.cruller.ir.Space;
import org.jspecify.annotations.Nullable;

/** A variable, a parameter or an unnamed object. Later declarations of it complete what the first one said. */
public final class ObjectSymbol {
    private final String name;
    private final Location location;
    private Qualified type;
    private Linkage linkage;
    private int requestedAlignment;
    private @Nullable StaticData data;
    private @Nullable Expr constantValue;
    private @Nullable ObjectSymbol original;
    private @Nullable ObjectSymbol outer;

    /** The type has an address space. */
    public ObjectSymbol(String name, Qualified type, Linkage linkage, Location location) {
        this.name = name;
        this.type = type;
        this.linkage = linkage;
        this.location = location;
    }

    public String name() {
        return name;
    }

    public Location location() {
        return location;
    }

    public Qualified type() {
        return type;
    }

    /** Gives an array its length. */
    public void complete(CType completed) {
        type = type.withType(completed);
    }

    public Space space() {
        return type.spaceOr(Space.PRIVATE);
    }

    /** Whether there is one for the whole program. */
    public boolean isStatic() {
        return space() == Space.GLOBAL || space() == Space.CONSTANT;
    }

    public Linkage linkage() {
        return linkage;
    }

    public void setLinkage(Linkage linkage) {
        this.linkage = linkage;
    }

    public int alignment() {
        return Math.max(requestedAlignment, type.alignment());
    }

    public void alignTo(int alignment) {
        requestedAlignment = Math.max(requestedAlignment, alignment);
    }

    /** The initialiser of a static object. */
    public @Nullable StaticData data() {
        return data;
    }

    public void setData(StaticData data) {
        this.data = data;
    }

    /** The value of a read-only scalar or vector, if it is known. */
    public @Nullable Expr constantValue() {
        return constantValue;
    }

    public void setConstantValue(Expr value) {
        constantValue = value;
    }

    /** The last declared of the function's private and local variables that were in sight at its declaration. */
    public @Nullable ObjectSymbol outer() {
        return outer;
    }

    public void setOuter(@Nullable ObjectSymbol outer) {
        this.outer = outer;
    }

    /** The constant object that a read-only private array is a copy of, if there is one. */
    public @Nullable ObjectSymbol original() {
        return original;
    }

    public void setOriginal(ObjectSymbol original) {
        this.original = original;
    }
}
