package dev.cruller.frontend.builtin;

import dev.cruller.frontend.types.CType;
import dev.cruller.frontend.types.PointerType;
import dev.cruller.frontend.types.ScalarType;
import dev.cruller.frontend.types.VectorType;
import dev.cruller.ir.Builder;
import dev.cruller.ir.Constant;
import dev.cruller.ir.Function;
import dev.cruller.ir.Op;
import dev.cruller.ir.Type;
import dev.cruller.ir.Value;
import java.util.ArrayList;
import java.util.List;

/** A vector overload that calls the scalar one for each component. */
final class ElementwiseFunction extends BuiltIn {
    private final BuiltIn scalar;
    private final boolean isMask;

    /**
     * Widens a scalar overload.
     *
     * @param staysScalar a bit for each parameter that is not widened
     * @param isMask whether a result of 1 becomes one with every bit set
     */
    ElementwiseFunction(String name, BuiltIn scalar, int width, int staysScalar, boolean isMask) {
        super(widen(name, scalar, width, staysScalar, isMask), scalar.gate());
        this.scalar = scalar;
        this.isMask = isMask;
    }

    private static OverloadSignature widen(String name, BuiltIn scalar, int width, int staysScalar, boolean isMask) {
        List<CType> parameters = new ArrayList<>();
        for (CType parameter : scalar.parameters()) {
            parameters.add(((staysScalar >> parameters.size()) & 1) != 0 ? parameter : widen(parameter, width));
        }
        CType result = isMask ? ((ScalarType) scalar.parameters().getFirst()).signed() : scalar.result();
        return new OverloadSignature(name, widen(result, width), List.copyOf(parameters));
    }

    private static CType widen(CType type, int width) {
        return type instanceof PointerType pointer
                ? new PointerType(pointer.target().withType(widen(pointer.pointee(), width)))
                : VectorType.of((ScalarType) type, width);
    }

    @Override
    Function create(LibraryCompiler compiler) {
        Function callee = scalar.function(compiler);
        Function function = signature().declare();
        Builder builder = new Builder(function.addBlock());
        List<Value> results = new ArrayList<>();
        for (Type type : function.results()) {
            Value result =
                    builder.call(callee, arguments(builder, results.size())).getFirst();
            results.add(isMask ? mask(builder, result, type) : result);
        }
        builder.leave(results);
        return function;
    }

    private List<Value> arguments(Builder builder, int component) {
        List<? extends Value> flat = builder.block().parameters();
        List<Value> arguments = new ArrayList<>();
        int start = 0;
        for (CType parameter : parameters()) {
            if (parameter instanceof VectorType vector) {
                arguments.add(flat.get(start + component));
                start += vector.width();
            } else if (parameter instanceof PointerType pointer && pointer.pointee() instanceof VectorType target) {
                Constant offset = Constant.i64(component * target.component().size());
                arguments.add(builder.apply(Op.OFFSET, flat.get(start++), offset));
            } else {
                arguments.add(flat.get(start++));
            }
        }
        return arguments;
    }

    private static Value mask(Builder builder, Value zeroOrOne, Type type) {
        Value holds = builder.apply(Op.NE, zeroOrOne, Constant.i32(0));
        return builder.apply(Op.SELECT, holds, new Constant(type, -1), Constant.zero(type));
    }
}
