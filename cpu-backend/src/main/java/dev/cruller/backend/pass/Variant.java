package dev.cruller.backend.pass;

import dev.cruller.backend.launch.Argument;
import dev.cruller.frontend.ir.DataLayout;
import dev.cruller.frontend.ir.KernelParameter;
import dev.cruller.frontend.ir.KernelSignature;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;

/**
 * What a kernel's code takes as fixed about its arguments: samplers, image formats, and which pointers start inside
 * their objects. Launches with equal variants share code. A variant keeps no memory alive.
 */
public final class Variant {
    private static final Argument INSIDE = new Argument.Memory(MemorySegment.NULL, 1);
    private static final Argument BYTES = new Argument.Bytes(MemorySegment.NULL);

    private final Argument[] examples;

    public Variant(List<Argument> arguments) {
        examples = new Argument[arguments.size()];
        for (int i = 0; i < examples.length; i++) {
            examples[i] = switch (arguments.get(i)) {
                case Argument.Bytes _ -> BYTES;
                case Argument.Memory memory -> memory.offset() == 0 ? Argument.Memory.NULL : INSIDE;
                case Argument.Image image ->
                    new Argument.Image(MemorySegment.NULL, 1, 1, 1, 1, 0, 0, image.channelOrder(), image.channelType());
                case Argument.Local _, Argument.Sampler _ -> arguments.get(i);
            };
        }
    }

    /** A variant for looking at a kernel without a launch. Its samplers and image formats are left open. */
    public static Variant open(KernelSignature kernel) {
        List<Argument> arguments = new ArrayList<>();
        for (KernelParameter parameter : kernel.parameters()) {
            arguments.add(parameter.kind() == KernelParameter.Kind.VALUE ? BYTES : Argument.Memory.NULL);
        }
        return new Variant(arguments);
    }

    /** How many parameters of the kernel's function a parameter takes. */
    public static int components(KernelParameter parameter) {
        return parameter.kind() == KernelParameter.Kind.VALUE && parameter.layout() instanceof DataLayout.Vector vector
                ? vector.width()
                : 1;
    }

    Argument example(int parameter) {
        return examples[parameter];
    }

    public boolean covers(List<Argument> arguments) {
        for (int i = 0; i < examples.length; i++) {
            if (fixedPart(examples[i]) != fixedPart(arguments.get(i))) {
                return false;
            }
        }
        return true;
    }

    private static long fixedPart(Argument argument) {
        return switch (argument) {
            case Argument.Memory memory -> memory.offset() == 0 ? 0 : 1;
            case Argument.Sampler sampler -> sampler.bits();
            case Argument.Image image -> ((long) image.channelOrder() << 32) | image.channelType();
            case Argument.Bytes _, Argument.Local _ -> 0;
        };
    }
}
