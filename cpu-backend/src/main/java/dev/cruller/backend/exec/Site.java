package dev.cruller.backend.exec;

import dev.cruller.frontend.ir.Detail;
import dev.cruller.frontend.ir.Instruction;
import dev.cruller.frontend.ir.Location;
import dev.cruller.frontend.ir.Op;
import dev.cruller.frontend.ir.Type;
import dev.cruller.frontend.ir.Value;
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
