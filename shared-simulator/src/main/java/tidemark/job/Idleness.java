package tidemark.job;

import java.io.Serializable;
import java.util.Map;
import tidemark.errors.Refusal;

/** After how many steps in a row without a record a partition is idle. Steps stand in for Flink's wall clock. */
public record Idleness(int steps) implements Serializable {
    public static final Idleness NEVER = new Idleness(Integer.MAX_VALUE);
    public static final String SETTING = "idleness";

    public static Idleness parse(String text) {
        if (!text.matches("never|[1-9]\\d{0,8}")) {
            throw new Refusal("'" + text
                    + "' is not an idleness. Give a number of steps, 1 or more: they stand in for Flink's wall clock.");
        }
        return text.equals("never") ? NEVER : new Idleness(Integer.parseInt(text));
    }

    public boolean isReached(long quietSteps) {
        return quietSteps >= steps;
    }

    /** As a job's settings have it: not at all, if no partition is ever idle. */
    public Map<String, String> asSetting(String name) {
        return equals(NEVER) ? Map.of() : Map.of(name, toString());
    }

    @Override
    public String toString() {
        return equals(NEVER) ? "never" : Integer.toString(steps);
    }
}
