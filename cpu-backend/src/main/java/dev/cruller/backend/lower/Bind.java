package dev.cruller.backend.lower;

import dev.cruller.backend.launch.Argument;
import dev.cruller.backend.opt.Assumptions;
import dev.cruller.backend.opt.Variant;
import dev.cruller.ir.Address;
import dev.cruller.ir.Builder;
import dev.cruller.ir.Constant;
import dev.cruller.ir.DataLayout;
import dev.cruller.ir.Detail;
import dev.cruller.ir.Function;
import dev.cruller.ir.KernelParameter;
import dev.cruller.ir.KernelSignature;
import dev.cruller.ir.Linkage;
import dev.cruller.ir.Op;
import dev.cruller.ir.Space;
import dev.cruller.ir.Type;
import dev.cruller.ir.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Wraps a kernel in a function without parameters, with what is {@link Assumptions} as constants. */
public final class Bind {
    private Bind() {}

    /** Adds the objects of the arguments to the table. */
    public static Function run(KernelSignature kernel, Assumptions fixed) {
        Function body = kernel.function();
        Function entry = new Function(kernel.name(), List.of(), List.of(), Linkage.INTERNAL, body.location());
        Builder out = new Builder(entry.addBlock());
        out.at(body.location());
        List<Value> values = new ArrayList<>();
        for (int i = 0; i < kernel.parameters().size(); i++) {
            KernelParameter parameter = kernel.parameters().get(i);
            Argument argument = fixed.variant.example(i);
            if (argument instanceof Argument.Sampler sampler) {
                values.add(Constant.i32(sampler.bits()));
            } else if (argument.hasUnsetBytes() && !(parameter.layout() instanceof DataLayout.Struct)) {
                values.addAll(fromMemory(out, fixed, i, parameter));
            } else if (body.parameters().get(values.size()) != Type.POINTER) {
                for (int c = 0; c < Variant.components(parameter); c++) {
                    values.add(word(out, fixed, body.parameters().get(values.size()), values.size()));
                }
            } else {
                Space space = argument instanceof Argument.Bytes ? Space.CONSTANT : parameter.space();
                Address start = new Address(fixed.objects.addArgument(i, parameter.name(), space, fixed.facts.size(i)));
                boolean inside = argument instanceof Argument.Memory memory && memory.offset() != 0;
                values.add(inside ? out.apply(Op.OFFSET, start, word(out, fixed, Type.I64, values.size())) : start);
            }
        }
        out.call(body, values);
        out.leave(List.of());
        return entry;
    }

    /** The checks know which bytes of memory are set, so a number that is not comes from there, as a struct does. */
    private static List<Value> fromMemory(Builder out, Assumptions fixed, int index, KernelParameter parameter) {
        DataLayout layout = Objects.requireNonNull(parameter.layout());
        DataLayout.Scalar component =
                layout instanceof DataLayout.Vector vector ? vector.component() : (DataLayout.Scalar) layout;
        return out.load(
                new Detail.Access(component.element(), Variant.components(parameter), Space.CONSTANT, 1, false),
                new Address(fixed.objects.addArgument(index, parameter.name(), Space.CONSTANT, 0)));
    }

    private static Value word(Builder out, Assumptions fixed, Type type, int index) {
        return fixed.argument(index, type) instanceof Constant known
                ? known
                : out.emit(Op.ARGUMENT, type, new Detail.Index(index));
    }
}
