package dev.cruller.runtime.debug.playback;

import dev.cruller.backend.launch.Argument;
import dev.cruller.backend.trace.TracePoint;
import dev.cruller.ir.DataLayout;
import dev.cruller.ir.KernelParameter;
import dev.cruller.ir.Location;
import dev.cruller.ir.Variable;
import dev.cruller.runtime.debug.expression.Viewpoint;
import dev.cruller.runtime.debug.value.Datum;
import dev.cruller.runtime.debug.value.MemoryArea;
import dev.cruller.runtime.debug.value.MemoryView;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Finds what can be seen from a place: its own variables, then the program's, and then the kernel's arguments. */
public final class Viewpoints {
    private final RestoredLaunch restored;
    private final List<@Nullable MemoryArea> arguments = new ArrayList<>();

    Viewpoints(RestoredLaunch restored) {
        this.restored = restored;
        for (int i = 0; i < restored.command().arguments().size(); i++) {
            arguments.add(GlobalAreas.ofArgument(restored, i));
        }
    }

    /** From a call of the current work-item, or with none from outside the kernel. */
    public Viewpoint of(Playback playback, @Nullable CallFrame frame) {
        MemoryView view = playback.view();
        TracePoint.Statement statement = frame == null ? null : frame.statement();
        List<Long> range = playback.item() instanceof ItemState item
                ? item.properties(restored.command().variant().subGroupSize())
                : List.of();
        return of(statement, locals(view, frame), view, range);
    }

    /** From a statement that nobody is at, to learn whether an expression would compile there. */
    public Viewpoint ofTypesAt(TracePoint.Statement statement, MemoryView view) {
        List<Datum> locals = new ArrayList<>();
        for (Variable variable : statement.inSight()) {
            if (variable.layout() instanceof DataLayout layout) {
                locals.add(new Datum(variable.name(), typeOf(variable, layout), view, 0));
            }
        }
        Viewpoint types = of(statement, locals, view, List.of());
        return new Viewpoint(List.of(types.key()), types.variables(), view, List.of());
    }

    private Viewpoint of(
            TracePoint.@Nullable Statement statement, List<Datum> locals, MemoryView view, List<Long> range) {
        Map<String, Datum> all = new LinkedHashMap<>();
        for (List<Datum> some : List.of(
                locals, statics(view, statement == null ? Location.NONE : statement.location()), arguments(view))) {
            some.forEach(datum -> all.putIfAbsent(datum.name(), datum));
        }
        return new Viewpoint(statement == null ? this : statement, all, view, range);
    }

    /** The variables of a call that are in sight, the last declared first. */
    public List<Datum> locals(MemoryView view, @Nullable CallFrame frame) {
        Map<String, Datum> locals = new LinkedHashMap<>();
        if (frame != null && frame.statement() instanceof TracePoint.Statement statement) {
            for (Variable variable : statement.inSight()) {
                if (variable.layout() instanceof DataLayout layout
                        && local(view, frame, variable, typeOf(variable, layout)) instanceof Datum datum) {
                    locals.putIfAbsent(variable.name(), datum);
                }
            }
        }
        return List.copyOf(locals.values());
    }

    private @Nullable Datum local(MemoryView view, CallFrame frame, Variable variable, DataLayout layout) {
        if (frame.addresses.get(variable) instanceof Long address) {
            return new Datum(variable.name(), layout, view, address);
        }
        // A table of constants is read from the program's own copy.
        return restored.variables().stream()
                .filter(original -> original.name().equals(variable.name())
                        && original.location().equals(variable.location()))
                .findFirst()
                .map(original -> new Datum(
                        variable.name(),
                        layout,
                        view,
                        restored.memoryOf(original).address()))
                .orElse(null);
    }

    /** An image is a mere address in the IR. One that has the name of the kernel's parameter gets its texels. */
    private DataLayout typeOf(Variable variable, DataLayout declared) {
        for (MemoryArea area : arguments) {
            if (declared == DataLayout.Scalar.ADDRESS
                    && area != null
                    && area.name().equals(variable.name())) {
                return pointerInto(area);
            }
        }
        return declared;
    }

    /** Several functions may have a constant of one name. The nearest above is then the one meant. */
    private List<Datum> statics(MemoryView view, Location here) {
        return restored.variables().stream()
                .filter(variable -> variable.layout() != null)
                .sorted(Comparator.comparingInt(
                        variable -> variable.location().file().equals(here.file())
                                        && variable.location().line() <= here.line()
                                ? here.line() - variable.location().line()
                                : Integer.MAX_VALUE))
                .map(variable -> new Datum(
                        variable.name(),
                        Objects.requireNonNull(variable.layout()),
                        view,
                        restored.memoryOf(variable).address()))
                .toList();
    }

    /** As the launch passed them, but for local memory and samplers. */
    public List<Datum> arguments(MemoryView view) {
        List<Datum> all = new ArrayList<>();
        for (int i = 0; i < arguments.size(); i++) {
            KernelParameter parameter =
                    restored.command().variant().signature().parameters().get(i);
            if (arguments.get(i) instanceof MemoryArea area) {
                all.add(view.temporary(
                        parameter.name(),
                        pointerInto(area),
                        new MemoryView.Word(area.segment().address() + area.origin(), 0)));
            } else if (restored.command().arguments().get(i).argument()
                            instanceof Argument.Bytes(MemorySegment bytes, var _)
                    && parameter.layout() instanceof DataLayout layout) {
                long address = view.allocate(bytes.byteSize());
                for (long at = 0; at < bytes.byteSize(); at++) {
                    view.setCell(address + at, bytes.get(ValueLayout.JAVA_BYTE, at) & 0xff);
                }
                all.add(new Datum(parameter.name(), layout, view, address));
            }
        }
        return all;
    }

    private static DataLayout pointerInto(MemoryArea area) {
        DataLayout.Pointer pointer = new DataLayout.Pointer(area.space());
        pointer.setTarget(area.layout());
        return pointer;
    }
}
