package dev.cruller.frontend.lower;

import dev.cruller.frontend.typed.ObjectSymbol;
import dev.cruller.frontend.typed.Stmt;
import dev.cruller.frontend.types.CType;
import dev.cruller.frontend.types.DataLayouts;
import dev.cruller.frontend.types.ScalarType;
import dev.cruller.ir.Block;
import dev.cruller.ir.Builder;
import dev.cruller.ir.Constant;
import dev.cruller.ir.Detail;
import dev.cruller.ir.Edge;
import dev.cruller.ir.Element;
import dev.cruller.ir.Function;
import dev.cruller.ir.Linkage;
import dev.cruller.ir.Location;
import dev.cruller.ir.Op;
import dev.cruller.ir.Space;
import dev.cruller.ir.Terminator;
import dev.cruller.ir.Type;
import dev.cruller.ir.Value;
import dev.cruller.ir.Variable;
import java.util.List;

/** The builder of one function, with the memory accesses that C types need. */
final class Emitter extends Builder {
    private final Lowering unit;

    Emitter(Lowering unit, Function function) {
        super(function.addBlock());
        this.unit = unit;
    }

    Lowering unit() {
        return unit;
    }

    void locate(Location location) {
        at(unit.locate(location));
    }

    void startStatement(Stmt.Start start) {
        if (!unit.isBuiltIn()) {
            at(start.location());
            Variable inSight = unit.inSight(start.inSight());
            emit(Op.STATEMENT, Type.VOID, inSight == null ? Detail.NONE : new Detail.InSight(inSight));
        }
    }

    /** Places what follows at an operator, if its location is known. */
    void locateOperator(Location location) {
        if (location.isKnown()) {
            locate(location);
        }
    }

    /** The detail of arithmetic whose result the source leaves undefined for some operands. */
    Detail hazard(Detail.Hazard.Kind kind, ScalarType result) {
        return unit.isBuiltIn() ? Detail.NONE : new Detail.Hazard(kind, DataLayouts.scalar(result));
    }

    /** Ends the current block with a jump that stands nowhere in the source. */
    void fallInto(Block next) {
        block().setTerminator(new Terminator.Jump(new Edge(next), Location.NONE));
    }

    /** Falls into a block, and goes on there. */
    void continueIn(Block next) {
        fallInto(next);
        moveTo(next);
    }

    /** Gives whatever follows a jump a block that nothing reaches. */
    void startDeadCode() {
        moveTo(newBlock());
    }

    Reference reference(ObjectSymbol symbol) {
        return Reference.to(unit.variable(symbol), symbol.type().isVolatile());
    }

    /** A value that nothing has set, which the checks know by a name. */
    Value unset(String name, ScalarType type) {
        Reference variable = temporary(name, type);
        emit(Op.UNSET, Type.VOID, Detail.NONE, variable.pointer());
        return read(variable, type).getFirst();
    }

    Reference temporary(CType type) {
        return temporary("temporary", type);
    }

    private Reference temporary(String name, CType type) {
        Linkage linkage = unit.linkage(Linkage.INTERNAL);
        return Reference.to(
                new Variable(name, Space.PRIVATE, type.size(), type.alignment(), linkage, location()), false);
    }

    Value offset(Value pointer, long bytes) {
        return bytes == 0 ? pointer : apply(Op.OFFSET, pointer, Constant.i64(bytes));
    }

    Value offset(Value pointer, Value index, long scale) {
        if (index instanceof Constant known) {
            return offset(pointer, known.bits() * scale);
        }
        return apply(Op.OFFSET, pointer, scale == 1 ? index : apply(Op.MUL, index, Constant.i64(scale)));
    }

    Reference offset(Reference base, long bytes) {
        int alignment = (int) Long.lowestOneBit(base.alignment() | bytes);
        return new Reference(offset(base.pointer(), bytes), base.space(), alignment, base.isVolatile());
    }

    /** Reads a value that is no aggregate. */
    List<Value> read(Reference source, CType type) {
        return read(source, type, Shapes.width(type));
    }

    /** Reads some components of a type, which start at the reference. */
    List<Value> read(Reference source, CType type, int count) {
        return load(access(source, type, count), source.pointer());
    }

    /** Writes components of a type, which start at the reference. */
    void write(Reference target, CType type, List<Value> components) {
        store(access(target, type, components.size()), target.pointer(), components);
    }

    private static Detail.Access access(Reference reference, CType type, int count) {
        Element element = Shapes.element(type);
        int natural = count == Shapes.width(type) ? type.alignment() : element.size();
        return new Detail.Access(
                element, count, reference.space(), Math.min(reference.alignment(), natural), reference.isVolatile());
    }
}
