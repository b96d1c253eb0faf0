package dev.cruller.spirv.read;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a module says about each of its ids. */
public final class Decorations {
    private static final int MOST_FOR_AN_ID = 64;

    private final Map<Integer, List<Entry>> byTarget = new HashMap<>();

    private record Entry(Decoration kind, SpirvInstruction operands) {}

    /** What a parameter, or the result of a function, may be marked as. */
    public enum ParameterMark {
        ZERO_EXTENDED(0),
        SIGN_EXTENDED(1),
        BY_VALUE(2),
        RESULT(3),
        NO_ALIAS(4);

        private final int number;

        ParameterMark(int number) {
            this.number = number;
        }
    }

    Decorations() {}

    void add(SpirvInstruction decorate) {
        Decoration kind = Decoration.numbered(decorate.word(1));
        if (kind != null) {
            add(decorate, decorate.word(0), List.of(new Entry(kind, decorate.after(2))));
        }
    }

    void addGroup(SpirvInstruction decorate) {
        List<Entry> group = List.copyOf(of(decorate.word(0)));
        for (int i = 1; i < decorate.count(); i++) {
            add(decorate, decorate.word(i), group);
        }
    }

    private void add(SpirvInstruction decorate, int target, List<Entry> more) {
        List<Entry> entries = byTarget.computeIfAbsent(target, _ -> new ArrayList<>());
        entries.addAll(more);
        if (entries.size() > MOST_FOR_AN_ID) {
            throw decorate.error(
                    SpirvInstruction.spell(target) + " passes the limit of " + MOST_FOR_AN_ID + " decorations");
        }
    }

    /** The operands of a decoration, if the id has it. */
    public @Nullable SpirvInstruction find(int id, Decoration kind) {
        for (Entry entry : of(id)) {
            if (entry.kind() == kind) {
                return entry.operands();
            }
        }
        return null;
    }

    public boolean has(int id, Decoration kind) {
        return find(id, kind) != null;
    }

    public boolean has(int id, ParameterMark mark) {
        for (Entry entry : of(id)) {
            if (entry.kind() == Decoration.PARAMETER_ATTRIBUTE
                    && entry.operands().word(0) == mark.number) {
                return true;
            }
        }
        return false;
    }

    private List<Entry> of(int id) {
        return byTarget.getOrDefault(id, List.of());
    }
}
