package dev.cruller.spirv.lower;

import dev.cruller.ir.Address;
import dev.cruller.ir.Block;
import dev.cruller.ir.Constant;
import dev.cruller.ir.Detail;
import dev.cruller.ir.Linkage;
import dev.cruller.ir.Op;
import dev.cruller.ir.Space;
import dev.cruller.ir.Type;
import dev.cruller.ir.Value;
import dev.cruller.ir.Variable;
import dev.cruller.spirv.read.Decorations;
import dev.cruller.spirv.read.Opcode;
import dev.cruller.spirv.read.SpirvFunction;
import dev.cruller.spirv.read.SpirvInstruction;
import dev.cruller.spirv.type.CompositeType;
import dev.cruller.spirv.type.ScalarKind;
import dev.cruller.spirv.type.SpirvType;
import dev.cruller.spirv.type.SpirvType.PointerTo;
import dev.cruller.spirv.type.SpirvType.Sizeless;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;

/** Lowers both sides of a call, by the convention of the IR, so that SPIR-V and OpenCL C can call each other. */
final class CallLowering {
    private static final String ASSERTION_FORMAT = "%s:%d: Assertion `%s' failed.\n";

    private final BodyBuilder out;

    CallLowering(BodyBuilder out) {
        this.out = out;
    }

    /** The IR types in which a value is passed. An array or a struct goes by its address. */
    static List<Type> passed(SpirvType type) {
        return type instanceof CompositeType
                ? List.of(Type.POINTER)
                : type.scalars().stream().map(kind -> kind.element().type()).toList();
    }

    List<Value> call() {
        SpirvInstruction call = out.current();
        SpirvFunction callee = out.unit().module().function(call, call.word(0));
        out.require(call.count() == 1 + callee.parameters().size(), "it needs one argument for each parameter");
        if (isFailedAssertion(callee)) {
            return failAssertion();
        }
        if (callee.body().isEmpty()
                && ImportedBuiltIn.parse(out.unit().symbol(callee.id())) instanceof ImportedBuiltIn builtIn
                && out.unit().builtIn(builtIn.name(), builtIn.parameterTypes()) != null) {
            return builtIn.call(out);
        }
        SpirvType result = out.unit().types().of(callee.declaration());
        List<Value> arguments = new ArrayList<>();
        if (result instanceof CompositeType) {
            arguments.add(out.temporary(result));
        }
        for (int i = 0; i < callee.parameters().size(); i++) {
            SpirvInstruction parameter = callee.parameters().get(i);
            SpirvType type = out.unit().types().of(parameter);
            List<Value> scalars = out.operand(1 + i, type);
            if (type instanceof CompositeType) {
                arguments.add(out.temporary(type));
                MemoryPlace.of(arguments.getLast(), Space.PRIVATE, type).write(out, type.runs(), scalars);
            } else {
                arguments.addAll(give(parameter.id(), type, scalars));
            }
        }
        List<Value> results = out.call(out.unit().function(callee), arguments);
        return take(result, result instanceof CompositeType ? arguments : results);
    }

    /** Defines the parameters of the function that is being built. */
    void receive(SpirvFunction function, List<? extends Value> incoming) {
        int next = out.unit().types().of(function.declaration()) instanceof CompositeType ? 1 : 0;
        for (SpirvInstruction parameter : function.parameters()) {
            out.turnTo(parameter);
            SpirvType type = out.resultType();
            int count = passed(type).size();
            List<Value> scalars = take(type, incoming.subList(next, next + count));
            next += count;
            if (type instanceof PointerTo pointer
                    && out.unit().module().decorations().has(parameter.id(), Decorations.ParameterMark.BY_VALUE)) {
                scalars = List.of(ownCopy(scalars.getFirst(), out.target(pointer)));
            }
            out.define(parameter, scalars);
        }
    }

    private Value ownCopy(Value original, SpirvType type) {
        Value copy = new Address(out.unit().variables().ofFunction(out.current(), type, out.location()));
        new MemoryLowering(out)
                .copy(MemoryPlace.of(copy, Space.PRIVATE, type), MemoryPlace.of(original, Space.GENERIC, type), type);
        return copy;
    }

    void leave(SpirvFunction function) {
        SpirvType type = out.unit().types().of(function.declaration());
        out.require((out.opcode() == Opcode.RETURN) == (type == Sizeless.VOID), "its function returns " + type);
        List<Value> scalars = type == Sizeless.VOID ? List.of() : out.operand(0, type);
        if (type instanceof CompositeType) {
            Value target = out.block().function().entry().parameters().getFirst();
            MemoryPlace.of(target, Space.GENERIC, type).write(out, type.runs(), scalars);
            out.leave(List.of());
        } else {
            out.leave(give(function.id(), type, scalars));
        }
    }

    private List<Value> give(int id, SpirvType type, List<Value> scalars) {
        boolean isSigned = out.unit().module().decorations().has(id, Decorations.ParameterMark.SIGN_EXTENDED);
        List<ScalarKind> kinds = type.scalars();
        return out.each(kinds.size(), i -> out.extend(out.withoutTruth(scalars.get(i)), kinds.get(i), isSigned));
    }

    private List<Value> take(SpirvType type, List<? extends Value> passed) {
        if (type instanceof CompositeType) {
            return MemoryPlace.of(passed.getFirst(), Space.GENERIC, type).read(out, type.runs());
        }
        List<ScalarKind> kinds = type.scalars();
        return out.each(
                kinds.size(),
                i -> kinds.get(i).size() < Integer.BYTES ? out.narrow(passed.get(i), kinds.get(i)) : passed.get(i));
    }

    /** Both names take the expression, the file and the line first. DPC++'s own body only notes the failure, and goes on. */
    private boolean isFailedAssertion(SpirvFunction callee) {
        String name = out.unit().symbol(callee.id());
        return (name.equals("__assert_fail") || name.equals("__devicelib_assert_fail"))
                && callee.parameters().size() >= 3;
    }

    private List<Value> failAssertion() {
        byte[] text = (ASSERTION_FORMAT + '\0').getBytes(StandardCharsets.US_ASCII);
        Variable format = new Variable("assert", Space.CONSTANT, text.length, 1, Linkage.INTERNAL, out.location());
        format.initialize(text, List.of());
        out.emit(
                Op.PRINT,
                Type.I32,
                new Detail.Print(List.of(1, 1, 1)),
                new Address(format),
                out.pointer(2).only(),
                out.integer(3, Type.I32, true),
                out.pointer(1).only());
        Block after = out.newBlock();
        Block failure = out.newBlock();
        // What follows stays reachable, as it is in the module.
        out.branch(Constant.TRUE, failure, after);
        out.moveTo(failure);
        out.trap();
        out.moveTo(after);
        return List.of();
    }
}
