package tidemark.flink.connectors;

import org.apache.commons.lang3.reflect.FieldUtils;

/** What Flink builds and does not hand out. */
public final class PrivateFields {
    private PrivateFields() {}

    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
    public static <T> T read(Object holder, String name) {
        try {
            return (T) FieldUtils.readField(holder, name, true);
        } catch (IllegalAccessException hidden) {
            throw new IllegalStateException(hidden);
        }
    }
}
