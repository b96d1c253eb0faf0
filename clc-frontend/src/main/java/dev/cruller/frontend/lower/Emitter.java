package dev.cruller.frontend.lower;

import dev.cruller.frontend.ir.Block;
import dev.cruller.frontend.ir.Builder;
import dev.cruller.frontend.ir.Constant;
import dev.cruller.frontend.ir.Detail;
import dev.cruller.frontend.ir.Edge;
import dev.cruller.frontend.ir.Element;
import dev.cruller.frontend.ir.Function;
import dev.cruller.frontend.ir.Linkage;
import dev.cruller.frontend.ir.Location;
import dev.cruller.frontend.ir.Op;
import dev.cruller.frontend.ir.Space;
import dev.cruller.frontend.ir.Terminator;
import dev.cruller.frontend.ir.Value;
import dev.cruller.frontend.ir.Variable;
import dev.cruller.frontend.typed.ObjectSymbol;
import dev.cruller.frontend.types.CType;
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

    Reference temporary(CType type) {
        Linkage linkage = unit.linkage(Linkage.INTERNAL);
        return Reference.to(
                new Variable("temporary", Space.PRIVATE, type.size(), type.alignment(), linkage, location()), false);
    }

    Value offset(Value pointer, long bytes) {
        return bytes == 0 ? pointer : apply(Op.OFFSET, pointer, Constant.i64(bytes));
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
