package dev.cruller.frontend.check.expression;

import dev.cruller.frontend.ast.Expression;
import dev.cruller.frontend.builtin.BuiltIn;
import dev.cruller.frontend.builtin.BuiltIns;
import dev.cruller.frontend.check.constant.Folding;
import dev.cruller.frontend.check.expression.ClangAtomic.Family;
import dev.cruller.frontend.check.expression.ClangAtomic.Form;
import dev.cruller.frontend.typed.Expr;
import dev.cruller.frontend.typed.Place;
import dev.cruller.frontend.types.AtomicType;
import dev.cruller.frontend.types.CType;
import dev.cruller.frontend.types.PointerType;
import dev.cruller.frontend.types.Qualified;
import dev.cruller.frontend.types.ScalarType;
import dev.cruller.frontend.types.VoidType;
import dev.cruller.ir.Location;
import dev.cruller.ir.MemoryModel;
import dev.cruller.ir.Space;
import java.util.ArrayList;
import java.util.List;

/**
 * A call of one of Clang's atomic functions. It becomes a call of the library on a word: the object as an integer of its
 * size, or as it is for arithmetic on floats.
 */
final class ClangAtomicCall {
    private static final List<ScalarType> WORDS =
            List.of(ScalarType.UCHAR, ScalarType.USHORT, ScalarType.UINT, ScalarType.ULONG);

    private final ExpressionContext context;
    private final String name;
    private final ClangAtomic function;
    private final List<Expr> arguments;
    private final Location location;

    ClangAtomicCall(ExpressionContext context, String name, ClangAtomic function, Expression.Call call) {
        this.context = context;
        this.name = name;
        this.function = function;
        this.arguments = context.calls().arguments(name, call, function.argumentCount());
        this.location = call.location();
    }

    Expr check() {
        return switch (function.form()) {
            case THREAD_FENCE ->
                call(Folding.integer(MemoryModel.LOCAL_FENCE | MemoryModel.GLOBAL_FENCE, ScalarType.UINT));
            case SIGNAL_FENCE -> discard(arguments.getFirst());
            case LOCK_FREE -> isLockFree();
            case SET_FLAG -> Folding.convert(call(flag(), Folding.integer(1, ScalarType.UCHAR)), ScalarType.BOOL);
            case CLEAR_FLAG -> call(flag(), Folding.integer(0, ScalarType.UCHAR));
            case LOAD, UPDATE, INITIALIZE, SWAP_IF, COMPARE, COMPARE_N, RELEASE -> byValue(object());
            case LOAD_TO, STORE_FROM, EXCHANGE_THROUGH, COMPARE_THROUGH -> throughPointers(object());
        };
    }

    private Expr byValue(CType object) {
        ScalarType word = word(object);
        Expr pointer = pointer(0, word);
        Expr result =
                switch (function.form()) {
                    case INITIALIZE -> discard(new Expr.Assign(target(0, word), value(1, object, word)));
                    case LOAD -> call(pointer);
                    case RELEASE -> call(pointer, Folding.integer(0, word));
                    case SWAP_IF -> call(pointer, value(1, object, word), value(2, object, word));
                    case COMPARE, COMPARE_N -> call(pointer, pointer(1, object, word, true), value(2, object, word));
                    default -> call(pointer, value(1, object, word));
                };
        if (result.type() != word) {
            return result;
        }
        return object.isFloating()
                ? context.conversions().reinterpret(result, object, location)
                : Folding.convert(result, object);
    }

    private Expr throughPointers(CType object) {
        ScalarType word = word(object);
        Expr pointer = pointer(0, word);
        return switch (function.form()) {
            case LOAD_TO -> put(1, object, call(pointer));
            case STORE_FROM -> call(pointer, get(1, object, word));
            case EXCHANGE_THROUGH -> put(2, object, call(pointer, get(1, object, word)));
            default -> call(pointer, pointer(1, object, word, true), get(2, object, word));
        };
    }

    /** The type of the value that the first argument points to. */
    private CType object() {
        CType pointee = pointerType(0, !function.operation().equals("load")).pointee();
        if (function.family().takesAtomicType() != pointee instanceof AtomicType) {
            throw refusal(0, "a pointer to " + (pointee instanceof AtomicType ? "a plain" : "an atomic") + " type");
        }
        CType object = pointee instanceof AtomicType atomic ? atomic.value() : pointee;
        context.requireObjectType(object, location);
        boolean takesFloats =
                function.family() != Family.SYNC && !function.arithmetic().matches("n?and|x?or");
        boolean takesAnything =
                switch (function.form()) {
                    case LOAD_TO, STORE_FROM, EXCHANGE_THROUGH, COMPARE_THROUGH -> true;
                    default -> false;
                };
        if (!takesAnything && !(Conversions.isScalar(object) && (takesFloats || !object.isFloating()))) {
            throw refusal(0, "a pointer to " + (takesFloats ? "a number" : "an integer") + " or a pointer");
        }
        return object;
    }

    private ScalarType word(CType object) {
        if (!isWordSize(object.size())) {
            throw refusal(0, "an object of 1, 2, 4 or 8 bytes");
        }
        if (object.size() == Long.BYTES) {
            context.requireFeature("cl_khr_int64_base_atomics", "'" + name + "' on 64 bits", location);
        }
        String arithmetic = function.arithmetic();
        if (object.isFloating() && !arithmetic.isEmpty()) {
            return (ScalarType) object;
        }
        ScalarType word = WORDS.get(Long.numberOfTrailingZeros(object.size()));
        boolean isSigned = function.family() == Family.SYNC
                ? !arithmetic.startsWith("u")
                : object instanceof ScalarType scalar && scalar.isSigned();
        return isSigned ? word.signed() : word;
    }

    private static boolean isWordSize(long size) {
        return Long.bitCount(size) == 1 && size <= Long.BYTES;
    }

    private Expr isLockFree() {
        if (!(arguments.getFirst() instanceof Expr.IntLiteral size)) {
            throw refusal(0, "a constant size");
        }
        return Folding.integer(isWordSize(size.value()) ? 1 : 0, ScalarType.BOOL);
    }

    private Expr flag() {
        pointerType(0, true);
        return pointer(0, ScalarType.UCHAR);
    }

    private PointerType pointerType(int index, boolean isWritten) {
        if (!(arguments.get(index).type() instanceof PointerType pointer)) {
            throw refusal(index, "a pointer");
        }
        if (isWritten && (pointer.target().isConst() || pointer.space() == Space.CONSTANT)) {
            throw refusal(index, "a pointer to writable memory");
        }
        return pointer;
    }

    private Expr pointer(int index, ScalarType word) {
        return Folding.convert(
                arguments.get(index),
                PointerType.to(word, pointerType(index, false).space()));
    }

    /** An argument that points to another value of the object's type. */
    private Expr pointer(int index, CType object, ScalarType word, boolean isWritten) {
        Qualified target = pointerType(index, isWritten).target();
        converted(index, new PointerType(target.withType(object)));
        return pointer(index, word);
    }

    private Place target(int index, ScalarType word) {
        Qualified target = pointerType(index, false).target();
        int alignment = target.type().isComplete() ? target.alignment() : 1;
        return new Place.Target(
                pointer(index, word), false, target.withType(word).withAlignment(alignment), location);
    }

    private Expr get(int index, CType object, ScalarType word) {
        pointer(index, object, word, false);
        return new Expr.Load(target(index, word));
    }

    private Expr put(int index, CType object, Expr value) {
        ScalarType word = (ScalarType) value.type();
        pointer(index, object, word, true);
        return discard(new Expr.Assign(target(index, word), value));
    }

    /** What is added to a pointer counts bytes. */
    private Expr value(int index, CType object, ScalarType word) {
        boolean isOffset = object instanceof PointerType
                && arguments.get(index).type().isInteger()
                && !function.arithmetic().isEmpty();
        Expr value = converted(index, isOffset ? ScalarType.LONG : object);
        return object.isFloating()
                ? context.conversions().reinterpret(value, word, location)
                : Folding.convert(value, word);
    }

    private Expr converted(int index, CType type) {
        String purpose = "in argument " + (index + 1) + " of '" + name + "'";
        return context.conversions().assign(arguments.get(index), type, purpose, location);
    }

    /** Calls the library with these operands, and then the orders and the scope. */
    private Expr call(Expr... operands) {
        List<Expr> all = new ArrayList<>(List.of(operands));
        if (function.family() == Family.SYNC) {
            all.add(Folding.integer(MemoryModel.SEQ_CST, ScalarType.INT));
        }
        for (int i = 0; i < function.orderCount(); i++) {
            all.add(order(function.form().operands + i, i > 0 ? "load" : function.operation()));
        }
        all.add(scope());
        Expr call = library(function.operation().replace("_um", "_m"), all);
        boolean hasWeakness = function.form() == Form.COMPARE_N || function.form() == Form.COMPARE_THROUGH;
        return hasWeakness ? new Expr.Let(new Expr.Slot(ScalarType.BOOL), converted(3, ScalarType.BOOL), call) : call;
    }

    /** Clang leaves out an operation whose order does not suit it. */
    private Expr order(int index, String operation) {
        Expr order = converted(index, ScalarType.INT);
        if (order instanceof Expr.IntLiteral known && !suits((int) known.value(), operation)) {
            context.warning(location, "the memory order in argument " + (index + 1) + " of '" + name + "' is invalid");
        }
        return order;
    }

    private static boolean suits(int order, String operation) {
        boolean isExcessive = operation.equals("load")
                ? MemoryModel.releases(order)
                : operation.equals("store") && MemoryModel.acquires(order);
        return order == MemoryModel.SEQ_CST
                || (order >= MemoryModel.RELAXED && order < MemoryModel.SEQ_CST && !isExcessive);
    }

    private Expr scope() {
        if (!function.hasScope()) {
            boolean isSync = function.family() == Family.SYNC;
            return Folding.integer(isSync ? MemoryModel.SCOPE_DEVICE : MemoryModel.SCOPE_ALL_DEVICES, ScalarType.INT);
        }
        Expr scope = converted(arguments.size() - 1, ScalarType.INT);
        return function.family() == Family.SCOPED ? library("scope", List.of(scope)) : scope;
    }

    private Expr library(String operation, List<Expr> operands) {
        List<BuiltIn> overloads = BuiltIns.forCompiler("__word_" + operation);
        List<Integer> best =
                Overloads.best(overloads.stream().map(BuiltIn::parameters).toList(), operands);
        BuiltIn callee = overloads.get(best.getFirst());
        List<Expr> converted = new ArrayList<>();
        for (Expr operand : operands) {
            converted.add(Folding.convert(operand, callee.parameters().get(converted.size())));
        }
        return new Expr.BuiltInCall(callee, converted, location);
    }

    private static Expr discard(Expr value) {
        return Folding.convert(value, VoidType.VOID);
    }

    private CheckFailure refusal(int index, String wanted) {
        return context.failure(
                location,
                "'" + name + "' needs " + wanted + ", not '"
                        + arguments.get(index).type() + "'");
    }
}
