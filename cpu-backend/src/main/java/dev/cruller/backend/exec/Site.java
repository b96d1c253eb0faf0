package dev.cruller.backend.exec;

import dev.cruller.ir.Detail;
import dev.cruller.ir.Instruction;
import dev.cruller.ir.Location;
import dev.cruller.ir.Op;
import dev.cruller.ir.Type;
import dev.cruller.ir.Value;
import java.util.ArrayList;
import java.util.List;

/** A place in generated code that can fail. Code passes its index, and a failure looks up the rest. */
public record Site(Op op, Detail detail, Location location, List<Type> operands) {
    public static Site of(Instruction instruction) {
        List<Type> types = new ArrayList<>();
        for (Value operand : instruction.operands()) {
            types.add(operand.type());
        }
        return new Site(instruction.op(), instruction.detail(), instruction.location(), types);
    }

    /** A loop or a trap. */
    public static Site at(Location location) {
        return new Site(Op.CALL, Detail.NONE, location, List.of());
    }
}
