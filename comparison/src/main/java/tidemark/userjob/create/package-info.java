/** Writes new job folders. */
@NullMarked
package tidemark.userjob.create;

import org.jspecify.annotations.NullMarked;
