package dev.cruller.backend.launch;

import dev.cruller.findings.Check;
import dev.cruller.findings.Place;
import dev.cruller.ir.Location;
import org.jspecify.annotations.Nullable;

/**
 * What a check found. The kernel goes on.
 *
 * @param workItem its global id
 * @param object the parameter or variable concerned, or empty
 * @param description what the work-item did, as a clause without a subject, such as "writes 4 bytes at ..."
 * @param related the other access of a race, the origin of an unset value, or where the rest of a group is
 */
public record Violation(
        Check check,
        String kernel,
        Location location,
        Extent workItem,
        String object,
        String description,
        @Nullable Related related) {
    /** How the description starts if an unset or undefined value makes an address. */
    public static final String BAD_ADDRESS = "makes an address from ";

    /** Whether it explains an access at its location that goes astray. */
    public boolean isBadAddress() {
        return description.startsWith(BAD_ADDRESS);
    }

    /**
     * A second place in the source.
     *
     * @param workItem the one that was there, if it is another
     * @param description a whole clause, which names that work-item
     * @param place set if the location is of an earlier launch, whose program may have been another
     * @param isCause whether it explains every violation that names it
     */
    public record Related(
            Location location,
            @Nullable Extent workItem,
            String description,
            @Nullable Place place,
            boolean isCause) {
        public Related(Location location, @Nullable Extent workItem, String description) {
            this(location, workItem, description, null, false);
        }
    }

    /** Everything, in one line for each place. */
    public String message() {
        String first = location + ": kernel " + kernel + ", work-item " + workItem + ": " + description;
        return related == null ? first : first + "\n" + related.location() + ": " + related.description();
    }
}
