package dev.cruller.backend.opt;

import dev.cruller.backend.arithmetic.Elements;
import dev.cruller.backend.launch.Argument;
import dev.cruller.ir.DataLayout;
import dev.cruller.ir.KernelParameter;
import dev.cruller.ir.KernelSignature;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.List;

/**
 * What a kernel's code takes as fixed about its arguments: samplers, image formats, which pointers start inside
 * their objects, and which values have unset bytes. Launches with equal variants share code. A variant keeps no memory alive.
 */
public final class Variant {
    private static final Argument INSIDE = new Argument.Memory(MemorySegment.NULL, 1);

    private final Argument[] examples;

    public Variant(List<Argument> arguments) {
        examples = new Argument[arguments.size()];
        for (int i = 0; i < examples.length; i++) {
            examples[i] = switch (arguments.get(i)) {
                case Argument.Bytes bytes -> new Argument.Bytes(MemorySegment.NULL, bytes.unset());
                case Argument.Memory memory -> memory.offset() == 0 ? Argument.Memory.NULL : INSIDE;
                case Argument.Image image ->
                    new Argument.Image(MemorySegment.NULL, 1, 1, 1, 1, 0, 0, image.channelOrder(), image.channelType());
                case Argument.Local _, Argument.Sampler _ -> arguments.get(i);
            };
        }
    }

    /** How many parameters of the kernel's function a parameter takes. */
    public static int components(KernelParameter parameter) {
        return parameter.kind() == KernelParameter.Kind.VALUE && parameter.layout() instanceof DataLayout.Vector vector
                ? vector.width()
                : 1;
    }

    /** The scalar arguments and the offsets of pointers, as raw bits. */
    public static long[] words(KernelSignature kernel, List<Argument> arguments) {
        long[] words = new long[kernel.function().parameters().size()];
        int word = 0;
        for (int i = 0; i < kernel.parameters().size(); i++) {
            KernelParameter parameter = kernel.parameters().get(i);
            Argument argument = arguments.get(i);
            DataLayout layout =
                    parameter.layout() instanceof DataLayout.Vector vector ? vector.component() : parameter.layout();
            for (int component = 0; component < components(parameter); component++, word++) {
                if (argument instanceof Argument.Memory memory) {
                    words[word] = memory.offset();
                } else if (argument instanceof Argument.Bytes bytes && layout instanceof DataLayout.Scalar scalar) {
                    words[word] = Elements.read(bytes.value(), component * scalar.size(), scalar.element());
                }
            }
        }
        return words;
    }

    public Argument example(int parameter) {
        return examples[parameter];
    }

    /** Equal for two variants of a kernel if each covers the other's launches. */
    public long[] fixedParts() {
        long[] parts = new long[examples.length];
        Arrays.setAll(parts, i -> fixedPart(examples[i]));
        return parts;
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
            case Argument.Bytes bytes -> bytes.hasUnsetBytes() ? 1 : 0;
            case Argument.Local _ -> 0;
        };
    }
}
