package tidemark.intake.formats;

import com.fasterxml.jackson.databind.JsonNode;
import org.jspecify.annotations.Nullable;

/** One record's values, by the names that they have in its file. */
public interface Fields {
    /** Null if the record has no such field, and empty if its value is missing. */
    @Nullable
    String get(String name);

    /** The value with its kind and its parts. Null if the record has it only as text, or not at all. */
    default @Nullable JsonNode json(String name) {
        return null;
    }
}
