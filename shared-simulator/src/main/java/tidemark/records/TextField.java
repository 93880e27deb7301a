package tidemark.records;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.util.Base64;
import org.jspecify.annotations.Nullable;

/** Bytes as a field of a step's line: nothing for null, {@code =} before plain text, and {@code ~} before Base64. */
public final class TextField {
    public static final String PLAIN = "=";
    public static final String BASE_64 = "~";

    private TextField() {}

    static String of(String text) {
        return text.indexOf('\t') < 0 && text.indexOf('\n') < 0 && text.indexOf('\r') < 0
                ? PLAIN + text
                : encoded(text.getBytes(UTF_8));
    }

    static String of(byte @Nullable [] bytes) {
        if (bytes == null) {
            return "";
        }
        String text = new String(bytes, UTF_8);
        return text.indexOf('\uFFFD') < 0 ? of(text) : encoded(bytes);
    }

    private static String encoded(byte[] bytes) {
        return BASE_64 + Base64.getEncoder().encodeToString(bytes);
    }

    static String text(String field) {
        return field.startsWith(PLAIN) ? field.substring(1) : new String(requireNonNull(bytes(field)), UTF_8);
    }

    static byte @Nullable [] bytes(String field) {
        if (field.isEmpty()) {
            return null;
        }
        return field.startsWith(PLAIN)
                ? field.substring(1).getBytes(UTF_8)
                : Base64.getDecoder().decode(field.substring(1));
    }
}
