package tidemark.intake.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.BufferedReader;
import java.io.FilterReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.commons.compress.compressors.CompressorStreamFactory;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.Charsets;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.io.input.BOMInputStream;
import org.apache.commons.io.input.ReaderInputStream;
import org.jspecify.annotations.Nullable;
import tidemark.errors.Refusal;
import tidemark.io.Disk;

/** A user's text file, compressed if its name says so. As a cursor, its lines that are not blank. */
public final class TextFile implements Cursor<TextFile.Numbered> {
    public static final int LONGEST_LINE = 1 << 20;

    private static final Map<String, String> COMPRESSIONS = Map.of(
            "gz", CompressorStreamFactory.GZIP,
            "bz2", CompressorStreamFactory.BZIP2,
            "xz", CompressorStreamFactory.XZ,
            "zst", CompressorStreamFactory.ZSTANDARD,
            "zstd", CompressorStreamFactory.ZSTANDARD);

    public record Numbered(long line, String text) {}

    private final BufferedReader lines;
    private long line;

    public TextFile(Path file, Reading reading) throws IOException {
        lines = reader(file, reading);
    }

    /** A byte-order mark tells the encoding. */
    public static BufferedReader reader(Path file, Reading reading) throws IOException {
        BOMInputStream bytes = bytes(file);
        return new BufferedReader(new LineLimit(new InputStreamReader(bytes, charset(bytes, reading)), file), 1 << 14);
    }

    /** A file in UTF-8 comes byte for byte, even where it is not valid. */
    public static InputStream asUtf8(Path file, Reading reading) throws IOException {
        BOMInputStream bytes = bytes(file);
        Charset charset = charset(bytes, reading);
        return charset.equals(UTF_8)
                ? bytes
                : ReaderInputStream.builder()
                        .setReader(new InputStreamReader(bytes, charset))
                        .setCharset(UTF_8)
                        .get();
    }

    private static Charset charset(BOMInputStream bytes, Reading reading) throws IOException {
        return Charsets.toCharset(bytes.getBOMCharsetName(), reading.charset());
    }

    private static BOMInputStream bytes(Path file) throws IOException {
        InputStream bytes = new BufferedInputStream(Files.newInputStream(file), 1 << 16);
        String compression =
                COMPRESSIONS.get(FilenameUtils.getExtension(Disk.name(file)).toLowerCase(Locale.ROOT));
        if (compression != null && Files.size(file) > 0) {
            bytes = new CompressorStreamFactory(true).createCompressorInputStream(compression, bytes);
        }
        return BOMInputStream.builder()
                .setInputStream(bytes)
                .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
                .get();
    }

    /** The first lines that are not blank. */
    public static List<String> head(Path file, Reading reading, int most) throws IOException {
        try (BufferedReader text = reader(file, reading)) {
            return text.lines().filter(line -> !line.isBlank()).limit(most).toList();
        }
    }

    /** Text that is not UTF-8 turns into replacement characters or NULs, which would merge different names. */
    public static boolean isGarbled(String text) {
        return text.indexOf('\uFFFD') >= 0 || text.indexOf('\0') >= 0;
    }

    @Override
    public @Nullable Numbered next() throws IOException {
        for (String text = lines.readLine(); text != null; text = lines.readLine()) {
            line++;
            if (!text.isBlank()) {
                return new Numbered(line, text);
            }
        }
        return null;
    }

    @Override
    public void close() throws IOException {
        lines.close();
    }

    /** Stops at a line that is too long before it fills the memory. */
    private static final class LineLimit extends FilterReader {
        private final Path file;
        private long length;

        LineLimit(Reader text, Path file) {
            super(text);
            this.file = file;
        }

        @Override
        public int read(char[] buffer, int start, int most) throws IOException {
            int read = super.read(buffer, start, most);
            int first = 0;
            while (first < read && !isBreak(buffer[start + first])) {
                first++;
            }
            length += first;
            if (length > LONGEST_LINE) {
                throw new Refusal(String.format(
                        Locale.ROOT, "%s has a line longer than the limit of %,d characters.", file, LONGEST_LINE));
            }
            if (first < read) {
                length = 0;
                while (!isBreak(buffer[start + read - 1 - (int) length])) {
                    length++;
                }
            }
            return read;
        }

        private static boolean isBreak(char character) {
            return character == '\n' || character == '\r';
        }
    }
}
