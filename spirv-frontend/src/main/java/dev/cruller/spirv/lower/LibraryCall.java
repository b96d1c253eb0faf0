package dev.cruller.spirv.lower;

import dev.cruller.ir.Function;
import dev.cruller.ir.Type;
import dev.cruller.ir.Value;
import dev.cruller.spirv.type.ScalarKind;
import dev.cruller.spirv.type.SpirvType;
import dev.cruller.spirv.type.SpirvType.Numeric;
import java.util.ArrayList;
import java.util.List;

/** A call of a built-in function of OpenCL C. The types of its arguments choose the overload. */
final class LibraryCall {
    private final BodyBuilder out;
    private final String name;
    private final List<String> types = new ArrayList<>();
    private final List<Value> arguments = new ArrayList<>();

    LibraryCall(BodyBuilder out, String name) {
        this.out = out;
        this.name = name;
    }

    LibraryCall with(String type, List<Value> scalars) {
        types.add(type);
        scalars.forEach(scalar -> arguments.add(out.withoutTruth(scalar)));
        return this;
    }

    LibraryCall with(String type, Value scalar) {
        return with(type, List.of(scalar));
    }

    /** An image, a pipe or another handle. */
    LibraryCall with(TypedValue<?> handle) {
        return with(handle.type().toString(), handle.scalars());
    }

    /** A truth value is passed as an {@code int}. */
    LibraryCall with(TypedValue<Numeric> number, boolean isSigned) {
        Numeric type = number.type();
        String spelling = type.kind() == ScalarKind.BOOL
                ? new Numeric(ScalarKind.I32, type.width()).spelling(true)
                : type.spelling(isSigned);
        return with(spelling, out.each(type.width(), i -> out.extend(number.get(i), type.kind(), isSigned)));
    }

    /** An operand that is an integer of any width, as a {@code uint}. */
    LibraryCall withUint(int operand) {
        return with("uint", out.integer(operand, Type.I32, false));
    }

    LibraryCall withSize(int operand) {
        return with("size_t", out.integer(operand, Type.I64, false));
    }

    /** Gives the results as the function returns them. */
    List<Value> call() {
        Function callee = out.unit().builtIn(name, types);
        if (callee == null
                || !callee.parameters()
                        .equals(arguments.stream().map(Value::type).toList())) {
            throw out.error("its operands fit no form of " + name + ": " + String.join(", ", types));
        }
        return out.call(callee, arguments);
    }

    /** Gives the results as the scalars of a type. */
    List<Value> giving(SpirvType type) {
        List<Value> results = call();
        List<ScalarKind> kinds = type.scalars();
        if (kinds.isEmpty()) {
            return List.of();
        }
        out.require(kinds.size() == results.size(), "its result cannot be of type " + type);
        return out.each(kinds.size(), i -> {
            boolean isWhole = kinds.get(i).isInteger() || kinds.get(i) == ScalarKind.BOOL;
            return isWhole && results.get(i).type().isInteger()
                    ? out.narrow(results.get(i), kinds.get(i))
                    : results.get(i);
        });
    }

    /** Gives the results as those of the instruction that is being lowered. */
    List<Value> result() {
        return giving(out.current().hasType() ? out.resultType() : SpirvType.Sizeless.VOID);
    }
}
