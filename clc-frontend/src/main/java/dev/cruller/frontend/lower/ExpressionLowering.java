package dev.cruller.frontend.lower;

import dev.cruller.frontend.typed.Expr;
import dev.cruller.frontend.typed.Relation;
import dev.cruller.frontend.typed.Stmt;
import dev.cruller.frontend.types.NumericType;
import dev.cruller.frontend.types.PointerType;
import dev.cruller.frontend.types.ScalarType;
import dev.cruller.frontend.types.VectorType;
import dev.cruller.frontend.types.VoidType;
import dev.cruller.ir.Block;
import dev.cruller.ir.Constant;
import dev.cruller.ir.Detail;
import dev.cruller.ir.Edge;
import dev.cruller.ir.Location;
import dev.cruller.ir.Op;
import dev.cruller.ir.Type;
import dev.cruller.ir.Value;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Lowers expressions to the values of their components, and conditions to branches. */
final class ExpressionLowering {
    private final Emitter out;
    private final StatementLowering statements;
    private final Scalars scalars;
    private final PlaceLowering places;
    private final IdentityHashMap<Expr.Slot, List<Value>> slots = new IdentityHashMap<>();

    ExpressionLowering(Emitter out, StatementLowering statements) {
        this.out = out;
        this.statements = statements;
        this.scalars = new Scalars(out);
        this.places = new PlaceLowering(out, this);
    }

    PlaceLowering places() {
        return places;
    }

    void run(Stmt statement) {
        statements.lower(statement);
    }

    void discard(Expr expression) {
        if (expression.type().isAggregate()) {
            places.aggregate(expression);
        } else {
            value(expression);
        }
    }

    Value scalar(Expr expression) {
        return value(expression).getFirst();
    }

    /** The components of a value that is no aggregate; none for {@code void}. */
    List<Value> value(Expr expression) {
        return switch (expression) {
            case Expr.Load load ->
                places.storage(Tables.forReading(load.place())).read(out);
            case Expr.IntLiteral literal -> List.of(literal(literal));
            case Expr.FloatLiteral literal ->
                List.of(new Constant(literal.type().element().type(), literal.bits()));
            case Expr.Binary binary -> binary(binary);
            case Expr.Convert convert -> convert(convert);
            case Expr.AddressOf address ->
                List.of(places.reference(address.place()).pointer());
            case Expr.Offset offset ->
                List.of(out.offset(scalar(offset.pointer()), scalar(offset.index()), offset.scale()));
            case Expr.Assign assign -> assign(assign);
            case Expr.Update update -> update(update);
            case Expr.Slot slot -> Objects.requireNonNull(slots.get(slot));
            case Expr.Let let -> {
                slots.put(let.slot(), value(let.value()));
                yield value(let.body());
            }
            case Expr.Compare compare -> compare(compare);
            case Expr.Logical _, Expr.InSpace _ -> List.of(scalars.fromTruth(truth(expression), ScalarType.INT, 1));
            case Expr.Conditional conditional -> conditional(conditional);
            case Expr.Select select -> select(select);
            case Expr.Negate negate -> negate(negate);
            case Expr.MultiplyAdd multiplyAdd -> multiplyAdd(multiplyAdd);
            case Expr.Reinterpret cast -> reinterpret(cast);
            case Expr.Wrapped wrapped -> List.of(wrapped(wrapped));
            case Expr.Compose compose -> values(compose.parts());
            case Expr.Swizzle swizzle -> swizzle(swizzle);
            case Expr.Sequence sequence -> {
                run(sequence.first());
                yield value(sequence.result());
            }
            case Expr.Call call -> call(call, List.of());
            case Expr.BuiltInCall call -> call(call, List.of());
            case Expr.BlockValue block -> {
                run(block.capture());
                yield List.of();
            }
            case Expr.Enqueue enqueue -> List.of(enqueue(enqueue));
            case Expr.Print print -> List.of(print(print));
            case Expr.Nothing _ -> List.of();
        };
    }

    private List<Value> values(List<Expr> expressions) {
        List<Value> components = new ArrayList<>();
        for (Expr expression : expressions) {
            components.addAll(value(expression));
        }
        return components;
    }

    private List<Value> reinterpret(Expr.Reinterpret cast) {
        NumericType from = (NumericType) cast.operand().type();
        List<Value> result = new ArrayList<>(scalars.reinterpret(value(cast.operand()), from, cast.type()));
        if (from.width() == 3 && cast.type().width() == 4 && !out.unit().isBuiltIn()) {
            String name = "as_" + cast.type() + "(" + from + ").w";
            result.set(3, out.unset(name, cast.type().component()));
        }
        return result;
    }

    private Value wrapped(Expr.Wrapped wrapped) {
        Value value = literal(wrapped.value());
        out.locate(wrapped.location());
        Detail hazard = out.hazard(Detail.Hazard.Kind.CONSTANT_OVERFLOW, (ScalarType) wrapped.type());
        return out.emit(Op.UNDEFINED_IF, value.type(), hazard, value, Constant.TRUE);
    }

    private Value literal(Expr.IntLiteral literal) {
        Type type = Shapes.element(literal.type()).type();
        return type == Type.POINTER && !literal.isZero()
                ? out.convert(Op.INT_TO_POINTER, type, Constant.i64(literal.value()))
                : new Constant(type, literal.value());
    }

    private List<Value> binary(Expr.Binary binary) {
        List<Value> left = value(binary.left());
        List<Value> right = value(binary.right());
        out.locateOperator(binary.location());
        List<Value> result = new ArrayList<>(left.size());
        for (int i = 0; i < left.size(); i++) {
            result.add(scalars.binary(binary.operator(), binary.type().component(), left.get(i), right.get(i)));
        }
        return result;
    }

    private List<Value> negate(Expr.Negate negate) {
        List<Value> result = new ArrayList<>();
        List<Value> operand = value(negate.operand());
        out.locateOperator(negate.location());
        for (Value component : operand) {
            result.add(scalars.negate(negate.type().component(), component));
        }
        return result;
    }

    private List<Value> multiplyAdd(Expr.MultiplyAdd operation) {
        List<Value> left = value(operation.left());
        List<Value> right = value(operation.right());
        List<Value> addend = value(operation.addend());
        List<Value> result = new ArrayList<>(left.size());
        for (int i = 0; i < left.size(); i++) {
            result.add(out.apply(Op.FMA, left.get(i), right.get(i), addend.get(i)));
        }
        return result;
    }

    private List<Value> convert(Expr.Convert convert) {
        if (convert.type() == VoidType.VOID) {
            discard(convert.operand());
            return List.of();
        }
        List<Value> result = new ArrayList<>();
        List<Value> operand = value(convert.operand());
        out.locateOperator(convert.location());
        for (Value component : operand) {
            result.add(scalars.convert(component, convert.operand().type(), convert.type()));
        }
        return result;
    }

    /** An atomic function accesses just what its pointer points to. Others may reach beyond, or take no element. */
    private List<Value> arguments(Expr.BuiltInCall call) {
        if (call.callee().parameters().isEmpty()
                || !(call.callee().parameters().getFirst() instanceof PointerType atomic
                        && atomic.target().isVolatile())) {
            return passed(call.arguments(), call.location());
        }
        Expr pointer = call.arguments().getFirst();
        while (pointer instanceof Expr.Convert convert && convert.operand().type() instanceof PointerType) {
            pointer = convert.operand();
        }
        List<Value> arguments = new ArrayList<>();
        arguments.add(
                pointer instanceof Expr.AddressOf address
                        ? places.accessed(address.place()).pointer()
                        : scalar(pointer));
        arguments.addAll(values(call.arguments().subList(1, call.arguments().size())));
        return arguments;
    }

    private List<Value> assign(Expr.Assign assign) {
        List<Value> value = value(assign.value());
        places.storage(assign.place()).write(out, value);
        return value;
    }

    private List<Value> update(Expr.Update update) {
        AddressedPlace storage = places.storage(update.place());
        List<Value> old = storage.read(out);
        slots.put(update.old(), old);
        List<Value> updated = value(update.value());
        storage.write(out, updated);
        return update.givesOld() ? old : updated;
    }

    private List<Value> swizzle(Expr.Swizzle swizzle) {
        List<Value> source = value(swizzle.operand());
        List<Value> result = new ArrayList<>();
        for (int index : swizzle.indices()) {
            result.add(
                    index < source.size()
                            ? source.get(index)
                            : Constant.zero(source.getFirst().type()));
        }
        return result;
    }

    private List<Value> compare(Expr.Compare compare) {
        List<Value> result = new ArrayList<>();
        for (Value truth : truths(compare)) {
            result.add(scalars.fromTruth(
                    truth, compare.type().component(), compare.type().width() == 1 ? 1 : -1));
        }
        return result;
    }

    private List<Value> truths(Expr.Compare compare) {
        List<Value> left = value(compare.left());
        List<Value> right = value(compare.right());
        List<Value> result = new ArrayList<>(left.size());
        for (int i = 0; i < left.size(); i++) {
            result.add(scalars.compare(compare.relation(), compare.left().type(), left.get(i), right.get(i)));
        }
        return result;
    }

    private List<Value> select(Expr.Select select) {
        List<Value> truths = topBits(select.mask());
        List<Value> ifSet = value(select.ifSet());
        List<Value> ifClear = value(select.ifClear());
        List<Value> result = new ArrayList<>(truths.size());
        for (int i = 0; i < truths.size(); i++) {
            result.add(out.apply(Op.SELECT, truths.get(i), ifSet.get(i), ifClear.get(i)));
        }
        return result;
    }

    private List<Value> topBits(Expr mask) {
        if (mask instanceof Expr.Compare compare) {
            return truths(compare);
        }
        ScalarType signed = ((NumericType) mask.type()).component().signed();
        List<Value> result = new ArrayList<>();
        for (Value component : value(mask)) {
            Value number = scalars.convert(component, mask.type(), signed);
            result.add(out.apply(Op.LT_S, number, Scalars.integer(0, signed)));
        }
        return result;
    }

    private List<Value> conditional(Expr.Conditional conditional) {
        Block ifTrue = out.newBlock();
        Block ifFalse = out.newBlock();
        Block join = out.newBlock();
        List<Value> result = new ArrayList<>();
        for (Type type : Shapes.of(conditional.type())) {
            result.add(join.addParameter(type));
        }
        branch(conditional.condition(), ifTrue, ifFalse, conditional.location());
        out.moveTo(ifTrue);
        out.jump(new Edge(join, value(conditional.ifTrue())));
        out.moveTo(ifFalse);
        out.jump(new Edge(join, value(conditional.ifFalse())));
        out.moveTo(join);
        return result;
    }

    /** Strips the conversions that keep a scalar's truth. */
    private static Expr tested(Expr condition) {
        Expr inner = condition;
        while (inner instanceof Expr.Convert convert
                && (convert.type() == ScalarType.BOOL || convert.operand().type() == ScalarType.BOOL)) {
            inner = convert.operand();
        }
        return inner;
    }

    /** The operand of a logical negation; null for anything else. */
    private static @Nullable Expr negated(Expr condition) {
        return condition instanceof Expr.Compare compare
                        && compare.relation() == Relation.EQUAL
                        && compare.left().type() == ScalarType.BOOL
                        && compare.right() instanceof Expr.Literal right
                        && right.isZero()
                ? compare.left()
                : null;
    }

    /** Whether a scalar is not zero, as a truth value. */
    private Value truth(Expr condition) {
        Expr tested = tested(condition);
        Expr negated = negated(tested);
        if (negated != null) {
            return out.not(truth(negated));
        }
        if (tested instanceof Expr.Compare compare) {
            return truths(compare).getFirst();
        }
        if (tested instanceof Expr.Logical logical) {
            return shortCircuit(logical);
        }
        if (tested instanceof Expr.InSpace test) {
            return inSpace(test);
        }
        return scalars.isNonZero(tested.type(), scalar(tested));
    }

    @SuppressWarnings("EnumOrdinal") // SPACE_OF is defined by the ordinal.
    private Value inSpace(Expr.InSpace test) {
        Value space = out.convert(Op.SPACE_OF, Type.I32, scalar(test.pointer()));
        return out.apply(Op.EQ, space, Constant.i32(test.space().ordinal()));
    }

    private Value shortCircuit(Expr.Logical logical) {
        Value left = truth(logical.left());
        Block right = out.newBlock();
        Block join = out.newBlock();
        Value result = join.addParameter(Type.BOOL);
        Edge onward = new Edge(right);
        Edge decided = new Edge(join, Constant.bool(!logical.isAnd()));
        out.locate(logical.location());
        out.branch(left, logical.isAnd() ? onward : decided, logical.isAnd() ? decided : onward);
        out.moveTo(right);
        out.jump(join, truth(logical.right()));
        out.moveTo(join);
        return result;
    }

    /** Ends the current block by going to one of two others. */
    void branch(Expr condition, Block ifTrue, Block ifFalse, Location location) {
        Expr tested = tested(condition);
        Expr negated = negated(tested);
        if (negated != null) {
            branch(negated, ifFalse, ifTrue, location);
        } else if (tested instanceof Expr.Literal literal) {
            out.locate(location);
            out.jump(literal.isZero() ? ifFalse : ifTrue);
        } else if (tested instanceof Expr.Logical logical) {
            Block right = out.newBlock();
            branch(
                    logical.left(),
                    logical.isAnd() ? right : ifTrue,
                    logical.isAnd() ? ifFalse : right,
                    logical.location());
            out.moveTo(right);
            branch(logical.right(), ifTrue, ifFalse, location);
        } else {
            Value truth = truth(tested);
            out.locate(location);
            out.branch(truth, ifTrue, ifFalse);
        }
    }

    /** Calls a function of the program. {@code leading} holds the address for an aggregate result. */
    List<Value> call(Expr.Call call, List<Value> leading) {
        List<Value> arguments = new ArrayList<>(leading);
        arguments.addAll(passed(call.arguments(), call.location()));
        out.locate(call.location());
        List<Value> results = out.call(out.unit().function(call.callee(), call.location()), arguments);
        if (call.callee().body() == null && call.type() instanceof VectorType vector) {
            // The function may be in SPIR-V, where the components of a vector have no sign.
            return results.stream()
                    .map(each -> out.wrap(vector.component().element(), each))
                    .toList();
        }
        return results;
    }

    List<Value> call(Expr.BuiltInCall call, List<Value> leading) {
        List<Value> arguments = new ArrayList<>(leading);
        arguments.addAll(arguments(call));
        out.locate(call.location());
        return out.call(out.unit().function(call.callee()), arguments);
    }

    private List<Value> passed(List<Expr> given, Location location) {
        List<Value> arguments = new ArrayList<>();
        for (Expr argument : given) {
            if (argument.type().isAggregate()) {
                // A copy: a later argument may change the original, and a fault in reading it belongs to this call.
                arguments.add(places.copyOf(argument, location).pointer());
            } else {
                arguments.addAll(value(argument));
            }
        }
        return arguments;
    }

    private Value enqueue(Expr.Enqueue enqueue) {
        List<Value> operands = passed(enqueue.arguments(), enqueue.location());
        operands.addFirst(scalar(enqueue.draft()));
        out.locate(enqueue.location());
        Detail detail =
                new Detail.Enqueue(Detail.Enqueue.Kind.KERNEL, out.unit().enqueued(enqueue.block()));
        out.emit(Op.ENQUEUE, Type.I64, detail, operands.toArray(new Value[0]));
        return operands.getFirst();
    }

    private Value print(Expr.Print print) {
        List<Value> operands = new ArrayList<>(value(print.format()));
        List<Integer> widths = new ArrayList<>();
        for (Expr argument : print.arguments()) {
            ScalarType scalar = Shapes.scalar(argument.type());
            for (Value component : value(argument)) {
                operands.add(scalar == null ? component : scalars.widen(component, scalar));
            }
            widths.add(Shapes.width(argument.type()));
        }
        out.locate(print.location());
        return out.emit(Op.PRINT, Type.I32, new Detail.Print(List.copyOf(widths)), operands.toArray(new Value[0]));
    }
}
