package dev.cruller.runtime.settings;

import dev.cruller.findings.Check;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** Reads the settings that are lists of checks. */
public final class CheckLists {
    static final Set<Check> ALL = where(Check::isPartOfAll);

    /** Those that come with any other. */
    static final Set<Check> OF_THE_RUN = where(check -> check.subject() == Check.Subject.RUN);

    /**
     * What {@code strict} asks for.
     *
     * @param turnedOn the checks that it turns on
     * @param raised the checks whose warnings are errors
     */
    public record Strictness(Set<Check> turnedOn, Set<Check> raised) {
        static final Strictness NONE = new Strictness(Set.of(), Set.of());
    }

    private CheckLists() {}

    static Set<Check> chosen(SettingText value) {
        Set<Check> checks = EnumSet.noneOf(Check.class);
        for (SettingText item : itemsOf(value)) {
            if (!item.text().startsWith("-")) {
                checks.addAll(checks.isEmpty() ? OF_THE_RUN : Set.of());
                checks.addAll(item.is("all") ? ALL : Set.of(named(item, item.text())));
            } else if (checks.isEmpty()) {
                throw item.bad("after what it is taken from, as in all," + item.text());
            } else {
                checks.remove(named(item, item.text().substring(1)));
            }
        }
        return Collections.unmodifiableSet(checks);
    }

    static Strictness strict(SettingText value) {
        Set<Check> turnedOn = EnumSet.noneOf(Check.class);
        Set<Check> raised = EnumSet.noneOf(Check.class);
        for (SettingText item : itemsOf(value)) {
            turnedOn.addAll(item.is("all") ? where(Check::onlyWarns) : Set.of(named(item, item.text())));
            raised.addAll(item.is("all") ? EnumSet.allOf(Check.class) : turnedOn);
        }
        return new Strictness(turnedOn, raised);
    }

    private static List<SettingText> itemsOf(SettingText value) {
        return value.isOff() ? List.of() : value.items();
    }

    private static Check named(SettingText item, String name) {
        if (Check.named(name) instanceof Check check) {
            return check;
        }
        throw item.bad("off, or a list of all, " + Check.names());
    }

    private static Set<Check> where(Predicate<Check> test) {
        return Set.copyOf(Arrays.stream(Check.values()).filter(test).toList());
    }
}
