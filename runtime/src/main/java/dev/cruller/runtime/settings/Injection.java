package dev.cruller.runtime.settings;

import java.util.Locale;

/**
 * A failure that the setting {@code inject} asks for.
 *
 * @param first counts from 1
 * @param lasting whether all later ones fail too
 */
public record Injection(Step step, long first, boolean lasting) {
    /** What can be made to fail. */
    public enum Step {
        /** A buffer, an image, a pipe or SVM that needs memory of its own. */
        ALLOCATION,
        /** A build, a compile or a link. */
        BUILD,
        /** The call that enqueues a kernel. */
        LAUNCH,
        /** A kernel that was enqueued. */
        RUN;

        public String word() {
            return name().toLowerCase(Locale.ROOT);
        }
    }
}
