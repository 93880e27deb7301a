package tidemark.flink.harness.clock;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.io.input.BoundedInputStream;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.connector.file.src.FileSourceSplit;
import org.apache.flink.connector.file.src.reader.StreamFormat;
import org.apache.flink.core.fs.FSDataInputStream;
import org.jspecify.annotations.Nullable;

/** A step's file, cut between lines so that each reader has a share. Flink's own text format reads whole files only. */
final class FileSplits implements StreamFormat<String> {
    /** None is empty, so a small step may have fewer than there are readers. */
    static List<FileSourceSplit> of(File file, int readers, int turn) {
        List<FileSourceSplit> shares = new ArrayList<>();
        try (RandomAccessFile bytes = new RandomAccessFile(file, "r")) {
            long length = bytes.length();
            for (long start = 0; start < length; start = bytes.getFilePointer()) {
                bytes.seek(Math.max(start, length * (shares.size() + 1) / readers));
                String unused = bytes.readLine();
                shares.add(new FileSourceSplit(
                        file.getName() + " " + turn + " " + start,
                        org.apache.flink.core.fs.Path.fromLocalFile(file),
                        start,
                        bytes.getFilePointer() - start,
                        0,
                        length));
            }
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
        return shares;
    }

    @Override
    public Reader<String> createReader(Configuration configuration, FSDataInputStream bytes, long fileLength, long end)
            throws IOException {
        BufferedReader lines =
                new BufferedReader(new InputStreamReader(new BoundedInputStream(bytes, end - bytes.getPos()), UTF_8));
        return new Reader<>() {
            @Override
            public @Nullable String read() throws IOException {
                return lines.readLine();
            }

            @Override
            public void close() throws IOException {
                lines.close();
            }
        };
    }

    @Override
    public Reader<String> restoreReader(
            Configuration configuration, FSDataInputStream bytes, long offset, long fileLength, long end) {
        throw new IllegalStateException("No checkpoint falls inside a share");
    }

    @Override
    public boolean isSplittable() {
        return true;
    }

    @Override
    public TypeInformation<String> getProducedType() {
        return Types.STRING;
    }
}
