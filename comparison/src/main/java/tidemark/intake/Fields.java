package tidemark.intake;

import org.jspecify.annotations.Nullable;

/** One record's values, by the names that they have in its file. */
public interface Fields {
    /** Null if the record has no such field, and empty if its value is missing. */
    @Nullable
    String get(String name);
}
