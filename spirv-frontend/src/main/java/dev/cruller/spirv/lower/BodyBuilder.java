package dev.cruller.spirv.lower;

import dev.cruller.ir.Address;
import dev.cruller.ir.Block;
import dev.cruller.ir.Builder;
import dev.cruller.ir.Constant;
import dev.cruller.ir.Detail;
import dev.cruller.ir.Element;
import dev.cruller.ir.Function;
import dev.cruller.ir.Linkage;
import dev.cruller.ir.Location;
import dev.cruller.ir.Op;
import dev.cruller.ir.Space;
import dev.cruller.ir.Type;
import dev.cruller.ir.Value;
import dev.cruller.ir.Variable;
import dev.cruller.spirv.read.Decoration;
import dev.cruller.spirv.read.InvalidModuleException;
import dev.cruller.spirv.read.ModuleLimits;
import dev.cruller.spirv.read.Opcode;
import dev.cruller.spirv.read.SpirvInstruction;
import dev.cruller.spirv.type.ScalarKind;
import dev.cruller.spirv.type.SpirvType;
import dev.cruller.spirv.type.SpirvType.Numeric;
import dev.cruller.spirv.type.SpirvType.PointerTo;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.function.Predicate;

/** Builds one function. It knows the instruction that is being lowered, and gives its operands with their types checked. */
final class BodyBuilder extends Builder {
    private final ModuleLowering unit;
    private final Operations operations;
    private final Map<Integer, Known> values = new HashMap<>();
    private final List<DistantUse> distantUses = new ArrayList<>();
    /** The first block, which computes what the function takes from the module. */
    private final Block prologue;

    private final InnerBounds innerBounds = new InnerBounds();
    private final boolean isUnoptimised;

    private SpirvInstruction current;
    private int constantDepth;

    private record Known(TypedValue<SpirvType> value, Block block) {}

    /** A use of an id in another block than the one that defines it. */
    record DistantUse(SpirvInstruction user, int id, Block defined, Block used) {}

    BodyBuilder(ModuleLowering unit, Function function, SpirvInstruction first, boolean isUnoptimised) {
        super(function.addBlock());
        this.unit = unit;
        this.prologue = block();
        this.current = first;
        this.isUnoptimised = isUnoptimised;
        this.operations = new Operations(this);
    }

    ModuleLowering unit() {
        return unit;
    }

    /** Whether the instruction is as the compiler's front end made it from the source. */
    boolean isUnoptimised() {
        return isUnoptimised && constantDepth == 0;
    }

    InnerBounds innerBounds() {
        return innerBounds;
    }

    SpirvInstruction current() {
        return current;
    }

    Opcode opcode() {
        return current.opcode();
    }

    void turnTo(SpirvInstruction instruction) {
        current = instruction;
    }

    InvalidModuleException error(String problem) {
        return current.error(problem);
    }

    void require(boolean holds, String problem) {
        if (!holds) {
            throw error(problem);
        }
    }

    /** Lowers an instruction that does not end a block. */
    void lower(SpirvInstruction instruction) {
        turnTo(instruction);
        List<Value> result = operations.lower();
        if (instruction.hasType()) {
            define(instruction, result);
        }
    }

    void define(SpirvInstruction instruction, List<? extends Value> scalars) {
        SpirvType type = unit.types().of(instruction);
        unit.spend(instruction, 1 + type.scalarCount());
        List<ScalarKind> kinds = type.scalars();
        boolean fits = kinds.size() == scalars.size();
        for (int i = 0; fits && i < kinds.size(); i++) {
            fits = kinds.get(i).type() == scalars.get(i).type();
        }
        if (!fits) {
            throw instruction.error("its result cannot be of type " + type);
        }
        values.put(instruction.id(), new Known(new TypedValue<>(type, List.copyOf(scalars)), block()));
    }

    List<DistantUse> distantUses() {
        return distantUses;
    }

    TypedValue<SpirvType> value(int id) {
        if (!values.containsKey(id)) {
            bringIn(id);
        }
        Known known = Objects.requireNonNull(values.get(id));
        if (known.block() != block() && known.block() != prologue) {
            distantUses.add(new DistantUse(current, id, known.block(), block()));
        }
        unit.spend(current, known.value().scalars().size());
        return known.value();
    }

    /** Lowers a constant or a variable of the module on its first use. */
    private void bringIn(int id) {
        SpirvInstruction definition = unit.moduleValue(id);
        if (definition == null) {
            throw error(SpirvInstruction.spell(id) + " is not a value that was defined before");
        }
        require(
                ++constantDepth <= ModuleLimits.NESTING,
                "it passes the limit of " + ModuleLimits.NESTING + " nested constants");
        SpirvInstruction user = current;
        Block block = block();
        Location location = location();
        moveTo(prologue);
        at(Location.NONE);
        lower(definition);
        moveTo(block);
        at(location);
        turnTo(user);
        constantDepth--;
    }

    SpirvType resultType() {
        return unit.types().of(current);
    }

    Numeric resultNumber(Predicate<ScalarKind> allowed) {
        if (resultType() instanceof Numeric type && allowed.test(type.kind())) {
            return type;
        }
        throw error("its result cannot be of type " + resultType());
    }

    TypedValue<SpirvType> operand(int index) {
        return value(current.word(index));
    }

    <T extends SpirvType> TypedValue<T> operand(int index, Class<T> wanted) {
        TypedValue<SpirvType> operand = operand(index);
        if (!wanted.isInstance(operand.type())) {
            throw wrongType(index);
        }
        return new TypedValue<>(wanted.cast(operand.type()), operand.scalars());
    }

    /** The scalars of an operand, which must be those of a type. */
    List<Value> operand(int index, SpirvType wanted) {
        TypedValue<SpirvType> operand = operand(index);
        if (operand.type().scalarCount() != wanted.scalarCount()
                || !operand.type().scalars().equals(wanted.scalars())) {
            throw error(
                    SpirvInstruction.spell(current.word(index)) + " is of type " + operand.type() + ", not " + wanted);
        }
        return operand.scalars();
    }

    TypedValue<Numeric> number(int index, Predicate<ScalarKind> allowed) {
        TypedValue<Numeric> operand = operand(index, Numeric.class);
        if (!allowed.test(operand.type().kind())) {
            throw wrongType(index);
        }
        return operand;
    }

    TypedValue<PointerTo> pointer(int index) {
        return operand(index, PointerTo.class);
    }

    /** An integer of any width, as an i32 or an i64. */
    Value integer(int index, Type wanted, boolean isSigned) {
        TypedValue<Numeric> operand = number(index, ScalarKind::isInteger);
        if (operand.type().width() != 1) {
            throw wrongType(index);
        }
        return resize(operand.only(), operand.type().kind(), wanted, isSigned);
    }

    long constantInteger(int index) {
        if (integer(index, Type.I64, false) instanceof Constant constant) {
            return constant.bits();
        }
        throw error(SpirvInstruction.spell(current.word(index)) + " must be a constant");
    }

    InvalidModuleException wrongType(int index) {
        return error(SpirvInstruction.spell(current.word(index)) + " cannot be of type "
                + operand(index).type());
    }

    SpirvType target(PointerTo pointer) {
        return unit.types().get(current, pointer.target());
    }

    boolean isDecorated(Decoration decoration) {
        return unit.module().decorations().has(current.id(), decoration);
    }

    /** Computes what is constant at once, as array lengths and initial values need. */
    @Override
    public Value emit(Op op, Type type, Detail detail, Value... operands) {
        unit.spend(current, 2);
        if (op.isArithmetic()
                && type != Type.POINTER
                && (detail == Detail.NONE || constantDepth > 0)
                && Arrays.stream(operands).allMatch(Constant.class::isInstance)) {
            return unit.arithmetic().evaluate(op, type, Arrays.copyOf(operands, operands.length, Constant[].class));
        }
        return super.emit(op, type, detail, operands);
    }

    /** Arithmetic whose result is undefined for some operands. */
    Value hazardous(Op op, Detail.Hazard.Kind hazard, ScalarKind result, boolean isSigned, Value... operands) {
        return emit(op, result.type(), new Detail.Hazard(hazard, result.layout(isSigned)), operands);
    }

    List<Value> each(int count, IntFunction<Value> component) {
        List<Value> components = new ArrayList<>(count);
        for (int i = 0; i < count; i++) {
            components.add(component.apply(i));
        }
        return components;
    }

    /** An integer with the sign that an operation gives it, in the IR type that it has already. */
    Value extend(Value value, ScalarKind kind, boolean isSigned) {
        return isSigned && kind == ScalarKind.I8
                ? wrap(Element.I8, value)
                : isSigned && kind == ScalarKind.I16 ? wrap(Element.I16, value) : value;
    }

    /** An integer as an i32 or an i64. */
    Value resize(Value value, ScalarKind kind, Type wanted, boolean isSigned) {
        Value whole = extend(value, kind, isSigned);
        if (whole.type() == wanted) {
            return whole;
        }
        return convert(wanted == Type.I32 ? Op.TRUNCATE : isSigned ? Op.EXTEND_S : Op.EXTEND_U, wanted, whole);
    }

    /** An i32 or an i64 that is not negative, or whose high bits do not matter, as a scalar of some kind. */
    Value narrow(Value value, ScalarKind kind) {
        if (kind == ScalarKind.BOOL) {
            return apply(Op.NE, value, Constant.zero(value.type()));
        }
        ScalarKind given = value.type() == Type.I64 ? ScalarKind.I64 : ScalarKind.I32;
        return wrap(kind.element(), resize(value, given, kind.type(), false));
    }

    /** Makes a truth value 0 or 1, as it is in memory and in calls, and leaves the rest alone. */
    Value withoutTruth(Value value) {
        return value.type() == Type.BOOL ? apply(Op.SELECT, value, Constant.i32(1), Constant.i32(0)) : value;
    }

    /** Makes a half a float, and leaves the rest alone. */
    Value widenHalf(Value value, ScalarKind kind) {
        return kind == ScalarKind.F16 ? convert(Op.HALF_TO_FLOAT, Type.F32, value) : value;
    }

    Value offset(Value pointer, long bytes) {
        return bytes == 0 ? pointer : apply(Op.OFFSET, pointer, Constant.i64(bytes));
    }

    /** Private memory that stands for nothing in the source. */
    Value temporary(SpirvType type) {
        return temporary(type, type.alignment());
    }

    Value temporary(SpirvType type, int alignment) {
        return new Address(
                new Variable("temporary", Space.PRIVATE, type.size(), alignment, Linkage.INTERNAL, location()));
    }

    /** Starts a call of a built-in function of OpenCL C. */
    LibraryCall library(String name) {
        return new LibraryCall(this, name);
    }
}
