//! What the system says of the disk that a folder is on.

use std::ffi::CString;
use std::io;
use std::mem::MaybeUninit;
use std::os::unix::ffi::OsStrExt;
use std::path::Path;

/// What `statfs` calls the file systems that other machines may share.
const SHARED: [u32; 18] = [
    0x0000_6969, // NFS
    0x0000_517b, // SMB
    0xff53_4d42, // CIFS
    0xfe53_4d42, // SMB 2
    0x5346_414f, // OpenAFS
    0x6b41_4653, // The kernel's AFS
    0x7375_7245, // Coda
    0x0102_1997, // 9P
    0x00c3_6400, // Ceph
    0x0bd0_0bd0, // Lustre
    0x4750_4653, // GPFS
    0x1983_0326, // BeeGFS
    0x0116_1970, // GFS2
    0x7461_636f, // OCFS2
    0xaad7_aaea, // PanFS
    0x2003_0528, // OrangeFS
    0x786f_4256, // VirtualBox's shared folders
    0x6573_5546, // FUSE, which may be any of many
];

/// Also true where the system will not say, since what suits a network suits any disk.
pub fn is_on_network(folder: &Path) -> bool {
    let Ok(path) = CString::new(folder.as_os_str().as_bytes()) else { return true };
    let mut disk = MaybeUninit::<libc::statfs>::uninit();
    // SAFETY: the path ends in a NUL, and `disk` is read only once the call has filled it.
    unsafe {
        libc::statfs(path.as_ptr(), disk.as_mut_ptr()) != 0
            || SHARED.contains(&(disk.assume_init().f_type as u32))
    }
}

/// Waits until all that has been written to that folder's disk is on it.
pub fn sync_file_system(folder: &Path) -> io::Result<()> {
    Ok(rustix::fs::syncfs(std::fs::File::open(folder)?)?)
}
