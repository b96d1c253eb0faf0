package dev.cruller.spirv.debug;

import dev.cruller.ir.Location;
import dev.cruller.spirv.read.InstructionSet;
import dev.cruller.spirv.read.Opcode;
import dev.cruller.spirv.read.SpirvFunction;
import dev.cruller.spirv.read.SpirvInstruction;
import dev.cruller.spirv.read.SpirvModule;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The place in the user's source of each instruction. Code from a library's header is placed where the user called it.
 * A module with no lines at all has its own instructions as lines.
 */
public final class SourcePlaces {
    private static final List<String> LIBRARY_FOLDERS = List.of(
            "/usr/include/",
            "/include/c++/",
            "/lib/clang/",
            "/include/sycl/",
            "/include/CL/",
            "/include/oneapi/",
            "/include/hip/");

    /** A place, and the function that it is in. */
    private record InlinedFrame(Location place, String function) {}

    private final SpirvModule module;
    private final String moduleName;
    private final Set<Integer> kernels = new HashSet<>();
    private final Map<String, Boolean> isLibraryFile = new HashMap<>();
    private final Map<Integer, Location> ofFunction = new HashMap<>();
    private final Map<SpirvInstruction, Location> ofInstruction = new HashMap<>();

    /** Takes the functions that are launched, which have no caller to lend them a place. */
    public SourcePlaces(SpirvModule module, String moduleName, Iterable<SpirvFunction> launched) {
        this.module = module;
        // The brackets say that there is no such text to quote.
        this.moduleName = moduleName.startsWith("<") ? moduleName : "<" + moduleName + ">";
        launched.forEach(kernel -> kernels.add(kernel.id()));
        module.functions().forEach(this::scan);
    }

    public Location of(SpirvInstruction instruction) {
        if (ofFunction.isEmpty()) {
            return new Location(moduleName, instruction.number(), 1);
        }
        return instruction.opcode() == Opcode.FUNCTION
                ? ofFunction.getOrDefault(instruction.id(), Location.NONE)
                : ofInstruction.getOrDefault(instruction, Location.NONE);
    }

    private void scan(SpirvFunction function) {
        Location line = Location.NONE;
        DebugNode scope = null;
        Location place = Location.NONE;
        boolean hasMoved = false;
        for (SpirvInstruction instruction : function.body()) {
            DebugNode node = DebugNode.of(module, instruction);
            if (instruction.opcode() == Opcode.LINE) {
                line = at(module.text(instruction.word(0)), instruction.word(1), instruction.word(2));
                hasMoved = true;
            } else if (node != null && node.kind() == DebugNode.LINE) {
                line = at(node.file(0), node.number(1), node.number(3));
                hasMoved = true;
            } else if (node != null && node.kind() == DebugNode.SCOPE) {
                scope = node;
                hasMoved = true;
            } else if (node == null) {
                if (hasMoved) {
                    place = choose(function, frames(line, scope));
                    hasMoved = false;
                    noteStart(function, scope, line);
                }
                ofInstruction.put(instruction, place);
            }
        }
    }

    private void noteStart(SpirvFunction function, @Nullable DebugNode scope, Location line) {
        if (ofFunction.containsKey(function.id())) {
            return;
        }
        DebugNode outermost = scope == null ? null : scope.node(0);
        for (DebugNode call : calls(scope)) {
            outermost = call.node(scopeOperand(call));
        }
        Location start = functionOf(outermost) instanceof DebugNode own ? start(own) : Location.NONE;
        if (start.isKnown() || line.isKnown()) {
            ofFunction.put(function.id(), start.isKnown() ? start : line);
        }
    }

    /** The line, and then each call that was inlined to bring it here. A line of zero gives way to its scope's. */
    private static List<InlinedFrame> frames(Location line, @Nullable DebugNode scope) {
        List<InlinedFrame> frames = new ArrayList<>();
        DebugNode inner = scope == null ? null : scope.node(0);
        frames.add(frame(line.isKnown() ? line : start(inner), inner));
        for (DebugNode call : calls(scope)) {
            DebugNode outer = call.node(scopeOperand(call));
            Location caller = start(outer);
            int column = scopeOperand(call) > 1 ? call.number(1) : 1;
            frames.add(frame(call.number(0) > 0 ? at(caller.file(), call.number(0), column) : caller, outer));
        }
        frames.removeIf(frame -> !frame.place().isKnown());
        return frames;
    }

    private static InlinedFrame frame(Location place, @Nullable DebugNode scope) {
        return new InlinedFrame(place, functionOf(scope) instanceof DebugNode function ? function.text(0) : "");
    }

    private static List<DebugNode> calls(@Nullable DebugNode scope) {
        List<DebugNode> calls = new ArrayList<>();
        DebugNode call = scope == null ? null : scope.node(1);
        while (call != null && call.kind() == DebugNode.INLINED_AT && calls.size() < DebugNode.LONGEST_CHAIN) {
            calls.add(call);
            call = call.node(scopeOperand(call) + 1);
        }
        return calls;
    }

    private static int scopeOperand(DebugNode inlinedAt) {
        return inlinedAt.set() == InstructionSet.SHADER_DEBUG_200 ? 2 : 1;
    }

    private static @Nullable DebugNode functionOf(@Nullable DebugNode scope) {
        return DebugNode.scopes(scope).stream()
                .filter(each -> each.kind() == DebugNode.FUNCTION)
                .findFirst()
                .orElse(null);
    }

    private static Location start(@Nullable DebugNode scope) {
        for (DebugNode next : DebugNode.scopes(scope)) {
            if (next.kind() == DebugNode.FUNCTION) {
                return at(next.file(2), next.number(3), next.number(4));
            }
            if (next.kind() == DebugNode.LEXICAL_BLOCK && next.number(1) > 0) {
                return at(next.file(0), next.number(1), next.number(2));
            }
        }
        return Location.NONE;
    }

    private static Location at(String file, int line, int column) {
        return line > 0 ? new Location(file, line, Math.max(1, column)) : Location.NONE;
    }

    /** A function that is all a library's has no place, and so takes that of its call. */
    private Location choose(SpirvFunction function, List<InlinedFrame> frames) {
        Location place = Location.NONE;
        for (InlinedFrame frame : frames.reversed()) {
            Location own = frame.place();
            if (!isLibraryFile.computeIfAbsent(own.file(), SourcePlaces::isLibrary)) {
                Location.Call call = place.isKnown() ? new Location.Call(frame.function(), place) : null;
                place = new Location(own.file(), own.line(), own.column(), call);
            }
        }
        return !place.isKnown() && kernels.contains(function.id()) && !frames.isEmpty()
                ? frames.getFirst().place()
                : place;
    }

    private static boolean isLibrary(String path) {
        return LIBRARY_FOLDERS.stream().anyMatch(path.replace('\\', '/')::contains);
    }
}
