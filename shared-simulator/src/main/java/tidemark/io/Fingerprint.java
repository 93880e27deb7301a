package tidemark.io;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.zip.CRC32C;

/** Enough of a file to tell later whether it has changed. */
public record Fingerprint(long bytes, long checksum) {
    public static Fingerprint of(Path file) throws IOException {
        CRC32C checksum = new CRC32C();
        try (FileChannel content = FileChannel.open(file)) {
            ByteBuffer buffer = ByteBuffer.allocate((int) Math.min(1 << 18, content.size() + 1));
            while (content.read(buffer.clear()) >= 0) {
                checksum.update(buffer.flip());
            }
            return new Fingerprint(content.position(), checksum.getValue());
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
