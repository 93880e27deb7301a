/** Writes new job folders. */
@NullMarked
package tidemark.cli.create;

import org.jspecify.annotations.NullMarked;
