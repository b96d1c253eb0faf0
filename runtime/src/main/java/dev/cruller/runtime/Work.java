package dev.cruller.runtime;

/** What a command does. It fails by throwing. */
@FunctionalInterface
public interface Work {
    /** For commands that only order others. */
    Work NOTHING = new Work() {
        @Override
        public void run(ClEvent event) {}
    };

    void run(ClEvent event);
}
