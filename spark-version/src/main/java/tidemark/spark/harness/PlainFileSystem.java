package tidemark.spark.harness;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.permission.FsPermission;
import tidemark.side.CrashPoint;

/**
 * Hadoop's local file system, through Java alone. The stock one forks {@code chmod} for each file it writes, and on
 * Windows needs {@code winutils}.
 */
public final class PlainFileSystem extends LocalFileSystem {
    private static final String ALIAS = "/tidemark-alias-";
    private static final Pattern ALIASED = Pattern.compile(ALIAS + "(\\p{XDigit}+)(.*)");

    /**
     * Another name for a folder, with nothing in it that a URI would escape. Spark's state reader escapes its path once
     * too often, and would not find a checkpoint under a name with a space.
     */
    static String alias(File folder) {
        return "file:" + ALIAS + HexFormat.of().formatHex(folder.getPath().getBytes(UTF_8));
    }

    public PlainFileSystem() {
        super(new Raw());
        setWriteChecksum(false);
        setVerifyChecksum(false);
    }

    /** A rename into the commit log ends a batch. Just before it, the output is written and the batch is not done. */
    @Override
    public boolean rename(Path source, Path target) throws IOException {
        if (target.getParent().getName().equals(SparkCheckpoint.COMMITS)) {
            CrashPoint.pass();
        }
        return super.rename(source, target);
    }

    private static final class Raw extends RawLocalFileSystem {
        @Override
        public File pathToFile(Path path) {
            Matcher aliased = ALIASED.matcher(path.toUri().getPath());
            return aliased.matches()
                    ? new File(new String(HexFormat.of().parseHex(aliased.group(1)), UTF_8), aliased.group(2))
                    : super.pathToFile(path);
        }

        @Override
        public void setPermission(Path path, FsPermission permission) {}

        @Override
        public FileStatus[] listStatus(Path path) throws IOException {
            String[] names = pathToFile(path).list();
            if (names == null) {
                return new FileStatus[] {getFileStatus(path)};
            }
            List<FileStatus> entries = new ArrayList<>();
            for (String name : names) {
                try {
                    entries.add(getFileStatus(new Path(path, new Path(null, null, name))));
                } catch (FileNotFoundException renamedMeanwhile) {
                    // It is listed under its new name, now or next time.
                }
            }
            return entries.toArray(FileStatus[]::new);
        }
    }
}
