package dev.cruller.backend.check;

import dev.cruller.backend.flow.ObjectTable;
import dev.cruller.backend.launch.ByteFlags;
import dev.cruller.backend.launch.Check;
import dev.cruller.backend.launch.Violation;
import dev.cruller.frontend.ir.Linkage;
import dev.cruller.frontend.ir.Space;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Follows unset values through memory, and reports those that are used. */
final class UnsetValues {
    private final Group group;
    private final IntFunction<Watched> objects;

    /** By the number of the object; null where no byte has been unset yet. */
    private final @Nullable Origins[] origins;

    private final List<Origins> local = new ArrayList<>();
    private final int items;
    private final int lanes;

    /** Takes the lanes that run together, or zero if all work-items of a group have private memory at once. */
    UnsetValues(Group group, IntFunction<Watched> objects, ObjectTable table, int lanes) {
        this.group = group;
        this.objects = objects;
        this.lanes = lanes;
        items = lanes == 0 ? group.capacity : 0;
        origins = new Origins[table.size()];
        for (int number = 0; number < table.size() && group.watch.plan.has(Check.UNSET_VALUE); number++) {
            if (table.get(number).space() == Space.LOCAL && table.get(number).linkage() != Linkage.BUILT_IN) {
                local.add(originsOf(objects.apply(number)));
            }
        }
    }

    void startGroup() {
        local.forEach(Origins::refresh);
    }

    private Origins originsOf(Watched object) {
        Origins known = origins[object.number];
        if (known == null) {
            int size = Math.toIntExact(object.size);
            known = object.isLocal ? new Origins(size, 0, 0) : new Origins(size, items, lanes);
            origins[object.number] = known;
        }
        return known;
    }

    /** Whether a private or local object has any unset byte. */
    boolean hasUnset(int object) {
        return object < origins.length && origins[object] instanceof Origins known && !known.areAllSet();
    }

    /** The origin of the first byte of an element that is unset and is no padding. */
    int load(int point, int item, Watched object, long offset, int size, int lane) {
        if (object.setBytes instanceof ByteFlags set) {
            if (!set.all(object.address + offset, size)) {
                for (long at = offset; at < offset + size; at++) {
                    if (!set.all(object.address + at, 1) && !object.isPadding(at)) {
                        return Origins.at(point, object.number);
                    }
                }
            }
        } else if (hasUnset(object.number)) {
            Origins known = originsOf(object);
            int index = known.index(item, lane, offset);
            for (int i = 0; i < size; i++) {
                int origin = known.get(index + i);
                if (origin != 0 && !object.isPadding(offset + i)) {
                    return origin == Origins.FRESH ? Origins.at(point, object.number) : origin;
                }
            }
        }
        return 0;
    }

    /** Global memory is output, so an unset value is reported there, and counts as set from then on. */
    void store(int point, int item, Watched object, long offset, int size, int origin, int lane) {
        if (object.space == Space.PRIVATE || object.isLocal) {
            if (origin != 0 || hasUnset(object.number)) {
                Origins known = originsOf(object);
                known.set(known.index(item, lane, offset), size, origin);
            }
        } else if (origin != 0 && !object.isLibrarys && !object.isPadding(offset) && isNew(point, origin)) {
            report(point, item, object.name, "writes an unset value to " + object.describe(offset), origin);
        }
    }

    void copy(int point, int item, Watched to, long toOffset, Watched from, long fromOffset, int size, int lane) {
        if (load(point, item, from, fromOffset, size, lane) == 0) {
            store(point, item, to, toOffset, size, 0, lane);
            return;
        }
        boolean backward = to == from && toOffset > fromOffset;
        for (int step = 0; step < size; step++) {
            int i = backward ? size - 1 - step : step;
            store(point, item, to, toOffset + i, 1, load(point, item, from, fromOffset + i, 1, lane), lane);
        }
    }

    void use(int point, int item, int origin) {
        if (isNew(point, origin)) {
            report(point, item, "", group.point(point).text(), origin);
        }
    }

    private boolean isNew(int point, int origin) {
        return group.isNew(Check.UNSET_VALUE, point, Origins.point(origin));
    }

    private void report(int point, int item, String target, String description, int origin) {
        Point source = group.point(Origins.point(origin));
        Watched read = Origins.object(origin) == 0 ? null : objects.apply(Origins.object(origin));
        String cause = source.size() == 0
                ? source.text()
                : "it was read here from a part of " + (read == null ? "memory" : read.describe())
                        + " that nothing had written";
        group.report(
                Check.UNSET_VALUE,
                point,
                item,
                read == null ? target : read.name,
                description,
                new Violation.Related(source.location(), null, cause));
    }
}
