package dev.cruller.backend.launch;

import dev.cruller.findings.Check;
import dev.cruller.findings.Place;
import dev.cruller.ir.Location;
import org.jspecify.annotations.Nullable;

/**
 * Why a value is unset or undefined.
 *
 * @param check the one that reports a use of the value
 * @param text a whole clause about the location
 * @param place the location as it was found in an earlier launch, whose program may have been another; else null
 */
public record ValueOrigin(
        Check check,
        Location location,
        String text,
        @Nullable Place place) {
    public ValueOrigin(Check check, Location location, String text) {
        this(check, location, text, null);
    }
}
