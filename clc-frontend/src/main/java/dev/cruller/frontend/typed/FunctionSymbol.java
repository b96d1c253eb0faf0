package dev.cruller.frontend.typed;

import dev.cruller.frontend.types.FunctionType;
import dev.cruller.ir.KernelParameter;
import dev.cruller.ir.Linkage;
import dev.cruller.ir.Location;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A function of the program. Later declarations of it complete what the first one said. */
public final class FunctionSymbol {
    private final String name;

    private final boolean isOverloadable;
    private final Location location;
    private FunctionType type;
    private Linkage linkage;
    private @Nullable Body body;
    private @Nullable Kernel kernel;

    /** What a definition adds. */
    public record Body(List<ObjectSymbol> parameters, Stmt statement, Location start, Location end) {}

    /** What the host sees of a kernel, as in {@link dev.cruller.ir.KernelSignature}. */
    public record Kernel(
            List<KernelParameter> parameters,
            String attributes,
            List<Long> requiredLocalSize,
            int requiredSubGroupSize,
            boolean uniformGroups) {}

    /** The linkage is the one that it has if this unit defines it. */
    public FunctionSymbol(String name, FunctionType type, boolean isOverloadable, Linkage linkage, Location location) {
        this.name = name;
        this.type = type;
        this.isOverloadable = isOverloadable;
        this.linkage = linkage;
        this.location = location;
    }

    public String name() {
        return name;
    }

    /** The name that other units know it by, which tells overloads apart. */
    public String linkName() {
        return isOverloadable ? name + type.parameterList() : name;
    }

    public FunctionType type() {
        return type;
    }

    /** Only a block's changes, as its body shows what it returns and captures. */
    public void setType(FunctionType type) {
        this.type = type;
    }

    public boolean isOverloadable() {
        return isOverloadable;
    }

    public Location location() {
        return location;
    }

    public Linkage linkage() {
        return linkage;
    }

    public void setLinkage(Linkage linkage) {
        this.linkage = linkage;
    }

    public @Nullable Body body() {
        return body;
    }

    public void setBody(Body body) {
        this.body = body;
    }

    public @Nullable Kernel kernel() {
        return kernel;
    }

    public void setKernel(Kernel kernel) {
        this.kernel = kernel;
    }
}
