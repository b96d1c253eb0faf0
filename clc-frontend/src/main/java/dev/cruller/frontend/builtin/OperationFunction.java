package dev.cruller.frontend.builtin;

import dev.cruller.frontend.types.AtomicType;
import dev.cruller.frontend.types.DataLayouts;
import dev.cruller.frontend.types.PointerType;
import dev.cruller.frontend.types.ScalarType;
import dev.cruller.ir.Builder;
import dev.cruller.ir.Constant;
import dev.cruller.ir.Detail;
import dev.cruller.ir.Element;
import dev.cruller.ir.Function;
import dev.cruller.ir.MemoryModel;
import dev.cruller.ir.Op;
import dev.cruller.ir.Type;
import dev.cruller.ir.Value;
import java.util.ArrayList;
import java.util.List;

/**
 * An overload that is one IR operation: {@code = OP;}, or {@code = OP DETAIL;} where the operation has one.
 *
 * <p>The operands are the parameters, less those at the end that the operation has no use for, such as a barrier's scope.
 * A load or store moves as many elements as its value has. {@code RANGE_INFO} takes the dimension as a parameter, if at
 * all. An atomic or a fence with no parameter for its order or scope is sequentially consistent across the device,
 * unless a last word names another order. A number after an atomic's kind is its operand. {@code = SAME;} does nothing but change the type, which is how
 * the library looks into images, pipes and other handles.
 */
final class OperationFunction extends BuiltIn {
    private final String operation;

    OperationFunction(OverloadSignature signature, Gate gate, String operation) {
        super(signature, gate);
        this.operation = operation;
    }

    @Override
    Function create(LibraryCompiler compiler) {
        Function function = signature().declare();
        Builder builder = new Builder(function.addBlock());
        List<Value> results =
                emit(builder, function, new ArrayList<>(function.entry().parameters()));
        if (function.results().isEmpty()) {
            results = List.of();
        } else if (function.results().getFirst() == Type.I32
                && results.getFirst().type() == Type.I64) {
            results = List.of(builder.convert(Op.TRUNCATE, Type.I32, results.getFirst()));
        }
        builder.leave(results);
        return function;
    }

    private List<Value> emit(Builder builder, Function function, List<Value> operands) {
        if (operation.equals("SAME")) {
            return operands;
        }
        String[] words = operation.split(" ", -1);
        Op op = Op.valueOf(words[0]);
        if (op == Op.LOAD) {
            return builder.load(access(function.results().size()), operands.getFirst());
        }
        if (op == Op.STORE) {
            builder.store(access(operands.size() - 1), operands.getFirst(), operands.subList(1, operands.size()));
            return List.of();
        }
        Type type =
                function.results().isEmpty() ? Type.VOID : function.results().getFirst();
        return List.of(
                switch (op) {
                    case RANGE_INFO -> range(builder, Detail.Range.Property.valueOf(words[1]), operands);
                    case IMAGE_INFO -> builder.emit(op, Type.I64, Detail.Image.valueOf(words[1]), operands.getFirst());
                    case BARRIER -> builder.emit(op, Type.I64, Detail.Barrier.valueOf(words[1]), operands.getFirst());
                    case FENCE -> builder.emit(op, Type.VOID, Detail.NONE, ordered(operands, 1, words));
                    case UNDEFINED_IF -> undefinedIf(builder, Detail.Hazard.Kind.valueOf(words[1]), operands);
                    case UNIFORM ->
                        builder.emit(
                                op,
                                type,
                                new Detail.Uniform(Detail.Barrier.valueOf(words[1]), words[2]),
                                operands.toArray(new Value[0]));
                    case IMAGE_ACCESS ->
                        builder.emit(
                                op,
                                type,
                                new Detail.ImageUse(words[1].equals("write"), DataLayouts.scalar((ScalarType)
                                        OverloadSignature.named(words[2]))),
                                operands.toArray(new Value[0]));
                    case ENQUEUE ->
                        builder.emit(
                                op,
                                Type.I64,
                                new Detail.Enqueue(Detail.Enqueue.Kind.valueOf(words[1]), null),
                                operands.toArray(new Value[0]));
                    case ATOMIC -> atomic(builder, words, operands);
                    default -> builder.emit(op, type, Detail.NONE, operands.toArray(new Value[0]));
                });
    }

    private static Value range(Builder builder, Detail.Range.Property property, List<Value> operands) {
        if (operands.isEmpty()) {
            return builder.range(property, 0);
        }
        Value result =
                switch (property) {
                    case GLOBAL_ID, LOCAL_ID, GROUP_ID, GLOBAL_OFFSET -> Constant.i64(0);
                    default -> Constant.i64(1);
                };
        for (int dimension = 2; dimension >= 0; dimension--) {
            Value isAsked = builder.apply(Op.EQ, operands.getFirst(), Constant.i32(dimension));
            result = builder.apply(Op.SELECT, isAsked, builder.range(property, dimension), result);
        }
        return result;
    }

    private Value atomic(Builder builder, String[] words, List<Value> operands) {
        Detail.Atomic.Kind kind = Detail.Atomic.Kind.valueOf(words[1]);
        Element element = element();
        if (words.length > 2 && !Character.isLetter(words[2].charAt(0))) {
            operands.add(1, new Constant(element.type(), Long.parseLong(words[2])));
        }
        return builder.emit(
                Op.ATOMIC,
                kind == Detail.Atomic.Kind.STORE ? Type.VOID : element.type(),
                new Detail.Atomic(kind, element, pointer().space()),
                ordered(operands, 1 + kind.valueCount(), words));
    }

    /** Adds the order and the scope that should follow the plain operands, where no parameter gives them. */
    private static Value[] ordered(List<Value> operands, int plain, String[] words) {
        if (operands.size() == plain) {
            operands.add(Constant.i32(
                    switch (words[words.length - 1]) {
                        case "CONSUME" -> MemoryModel.CONSUME;
                        case "ACQUIRE" -> MemoryModel.ACQUIRE;
                        case "RELEASE" -> MemoryModel.RELEASE;
                        default -> MemoryModel.SEQ_CST;
                    }));
        }
        if (operands.size() == plain + 1) {
            operands.add(Constant.i32(MemoryModel.SCOPE_DEVICE));
        }
        return operands.toArray(new Value[0]);
    }

    private Value undefinedIf(Builder builder, Detail.Hazard.Kind kind, List<Value> operands) {
        Value value = operands.getFirst();
        Detail hazard = new Detail.Hazard(kind, DataLayouts.scalar((ScalarType) result()));
        Value holds = builder.apply(Op.NE, operands.getLast(), Constant.i32(0));
        return builder.emit(Op.UNDEFINED_IF, value.type(), hazard, value, holds);
    }

    private Detail.Access access(int count) {
        return new Detail.Access(element(), count, pointer().space(), element().size(), false);
    }

    private Element element() {
        return (pointer().pointee() instanceof AtomicType atomic
                        ? atomic.value()
                        : (ScalarType) pointer().pointee())
                .element();
    }

    private PointerType pointer() {
        return (PointerType) parameters().getFirst();
    }
}
