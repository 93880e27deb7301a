package tidemark.files;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.CRC32C;
import java.util.zip.CheckedInputStream;

/** Enough of a file to tell later whether it has changed. */
public record Fingerprint(long bytes, long checksum) {
    public static Fingerprint of(Path file) throws IOException {
        try (CheckedInputStream content = new CheckedInputStream(Files.newInputStream(file), new CRC32C())) {
            return new Fingerprint(
                    content.transferTo(OutputStream.nullOutputStream()),
                    content.getChecksum().getValue());
        }
    }

    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    public static Fingerprint parse(String text) {
        int colon = text.indexOf(':');
        return new Fingerprint(Long.parseLong(text.substring(0, colon)), Long.parseLong(text.substring(colon + 1), 16));
    }

    @JsonValue
    @Override
    public String toString() {
        return bytes + ":" + Long.toHexString(checksum);
    }
}
