package dev.cruller.runtime.checking;

import dev.cruller.findings.Finding;
import dev.cruller.findings.Place;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Gives one cause to the mistake that a generator repeats in several programs. Those are made by one line of the host,
 * and have the fault at the same position, in a line that differs only in its numbers.
 */
final class GeneratedTwins {
    private final Map<List<?>, String> firstCauses = new ConcurrentHashMap<>();

    /** So that the other findings of a cause follow its first. */
    private final Map<List<?>, String> replacements = new ConcurrentHashMap<>();

    Finding joined(Finding finding, Place madeAt) {
        Place place = finding.place();
        if (place.generated() == null
                || madeAt.file().isEmpty()
                || finding.cause().isEmpty()) {
            return finding;
        }
        List<?> twin = List.of(
                finding.check(),
                finding.kernel(),
                finding.object(),
                madeAt,
                place.toString(),
                place.code().replaceAll("[0-9]+", "0"));
        return finding.withCause(replacements.computeIfAbsent(
                List.of(finding.check(), finding.cause()),
                _ -> firstCauses.computeIfAbsent(twin, _ -> finding.cause())));
    }
}
