//! How much memory there is.

use std::fs::read_to_string;
use std::path::Path;

/// The bytes of memory that this process may have in all, and now. `None` where the system is silent.
pub fn total_and_free() -> [Option<u64>; 2] {
    let mut system = sysinfo::System::new();
    system.refresh_memory();
    let groups = read_to_string("/proc/self/cgroup").unwrap_or_default();
    let ceiling = cgroup_limit(Path::new("/sys/fs/cgroup"), &groups);
    [system.total_memory(), system.available_memory()]
        .map(|bytes| [Some(bytes), ceiling].into_iter().flatten().filter(|&bytes| bytes > 0).min())
}

/// The least limit on the process's control group and all that hold it, in version 2 or 1. `sysinfo`
/// reads only the outermost, and panics without `/proc`.
fn cgroup_limit(mount: &Path, groups: &str) -> Option<u64> {
    /// Version 1 says "no limit" with a number.
    const UNLIMITED: u64 = 1 << 62;
    let limit_of = |(controller, file): (&str, &str)| {
        let group = groups.lines().find_map(|line| {
            let (controllers, group) = line.split_once(':')?.1.split_once(":/")?;
            controllers.split(',').any(|name| name == controller).then_some(group)
        });
        let read =
            |group| read_to_string(mount.join(controller).join(group).join(file)).ok()?.trim().parse().ok();
        Path::new(group.unwrap_or_default()).ancestors().filter_map(read).min()
    };
    let limits = [("", "memory.max"), ("memory", "memory.limit_in_bytes")].into_iter().filter_map(limit_of);
    limits.min().filter(|&bytes| bytes < UNLIMITED)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_least_limit_of_nested_groups_holds() {
        let mount = tempfile::tempdir().unwrap();
        let limit = |groups| cgroup_limit(mount.path(), groups);
        let write = |file: &str, text: &str| {
            let path = mount.path().join(file);
            std::fs::create_dir_all(path.parent().unwrap()).unwrap();
            std::fs::write(path, text).unwrap();
        };
        write("jobs/memory.max", "3000\n");
        write("jobs/7/memory.max", "5000\n");
        write("jobs/7/step/memory.max", "max\n");
        write("memory/memory.limit_in_bytes", "9223372036854771712\n");
        write("memory/jobs/8/memory.limit_in_bytes", "2000\n");
        assert_eq!(limit("0::/jobs/7/step\n"), Some(3000));
        assert_eq!(limit("5:cpu:/jobs\n4:hugetlb,memory:/jobs/8\n0::/\n"), Some(2000));
        assert_eq!([limit("0::/other\n"), limit("")], [None, None]);
        // A container sees its own group as the outermost, and may have no `/proc` to name it.
        write("memory.max", "4000\n");
        assert_eq!([limit("0::/docker/1f\n"), limit("")], [Some(4000); 2]);
    }
}
