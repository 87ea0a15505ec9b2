//! The little of Python's stable ABI that a seat needs, found in the running interpreter.

use std::ffi::{CStr, c_char, c_int, c_long, c_void};
use std::ptr::{self, NonNull};
use std::sync::OnceLock;

use crate::os;

pub(super) type RawObject = *mut c_void;
/// A function that takes its arguments as an array.
pub(super) type FastCall = unsafe extern "C" fn(RawObject, *const RawObject, isize) -> RawObject;
const METH_FASTCALL: c_int = 0x80;

#[repr(C)]
struct MethodDefinition {
    name: *const c_char,
    function: FastCall,
    flags: c_int,
    documentation: *const c_char,
}

macro_rules! api {
    ($($name:ident: $type:ty,)+) => {
        #[expect(non_snake_case, reason = "the names are Python's")]
        struct Api {
            $($name: $type,)+
        }

        impl Api {
            fn find(python: &libloading::Library) -> Result<Self, libloading::Error> {
                // SAFETY: the stable ABI gives each symbol this type.
                unsafe { Ok(Self { $($name: *python.get(stringify!($name))?,)+ }) }
            }
        }
    };
}

api! {
    PyBool_FromLong: unsafe extern "C" fn(c_long) -> RawObject,
    PyBytes_AsStringAndSize: unsafe extern "C" fn(RawObject, *mut *mut u8, *mut isize) -> c_int,
    PyBytes_FromObject: unsafe extern "C" fn(RawObject) -> RawObject,
    PyBytes_FromStringAndSize: unsafe extern "C" fn(*const u8, isize) -> RawObject,
    PyCFunction_NewEx:
        unsafe extern "C" fn(*const MethodDefinition, RawObject, RawObject) -> RawObject,
    PyErr_BadArgument: unsafe extern "C" fn() -> c_int,
    PyErr_Clear: unsafe extern "C" fn(),
    PyErr_ExceptionMatches: unsafe extern "C" fn(usize) -> c_int,
    PyErr_PrintEx: unsafe extern "C" fn(c_int),
    PyExc_MemoryError: &'static usize,
    PyLong_AsLong: unsafe extern "C" fn(RawObject) -> c_long,
    PyLong_FromSize_t: unsafe extern "C" fn(usize) -> RawObject,
    PyObject_CallFunctionObjArgs: unsafe extern "C" fn(RawObject, ...) -> RawObject,
    PyObject_GetAttrString: unsafe extern "C" fn(RawObject, *const c_char) -> RawObject,
    PyUnicode_AsUTF8String: unsafe extern "C" fn(RawObject) -> RawObject,
    Py_DecRef: unsafe extern "C" fn(RawObject),
    Py_IncRef: unsafe extern "C" fn(RawObject),
}

static API: OnceLock<Api> = OnceLock::new();

/// # Safety
/// The calling thread must hold the interpreter's lock whenever it uses this module, and no other
/// thread may use it. `python` must be the loader's handle on what has the interpreter's symbols.
pub(super) unsafe fn connect(python: *mut c_void) -> Result<(), libloading::Error> {
    // SAFETY: the caller vouches for the handle, which stays open.
    let api = Api::find(&std::mem::ManuallyDrop::new(unsafe { os::loaded_library(python) }))?;
    API.get_or_init(|| api);
    Ok(())
}

fn api() -> &'static Api {
    API.get().expect("the shim connects first")
}

/// Python has an exception pending.
pub(crate) struct Raised;

impl Raised {
    pub(super) fn bad_argument() -> Self {
        // SAFETY: the lock is held, as `connect` demands.
        unsafe { (api().PyErr_BadArgument)() };
        Self
    }

    pub(super) fn is_memory_error(&self) -> bool {
        // SAFETY: the lock is held, and the class lives as long as the interpreter.
        unsafe { (api().PyErr_ExceptionMatches)(*api().PyExc_MemoryError) != 0 }
    }

    /// Prints the traceback to standard error, and ends the process.
    pub fn end_process(self) -> ! {
        // SAFETY: the lock is held.
        unsafe { (api().PyErr_PrintEx)(0) };
        os::exit_at_once()
    }
}

/// A reference that is owned.
pub(super) struct Object(NonNull<c_void>);

impl Object {
    fn owning(raw: RawObject) -> Result<Self, Raised> {
        NonNull::new(raw).map(Self).ok_or(Raised)
    }

    /// # Safety
    /// `raw` must be a live object.
    pub unsafe fn borrowing(raw: RawObject) -> Result<Self, Raised> {
        // SAFETY: the caller vouches for it.
        unsafe { (api().Py_IncRef)(raw) };
        Self::owning(raw)
    }

    pub fn into_raw(self) -> RawObject {
        std::mem::ManuallyDrop::new(self).0.as_ptr()
    }

    pub fn bytes(bytes: &[u8]) -> Result<Self, Raised> {
        // SAFETY: it copies that many bytes.
        Self::owning(unsafe {
            (api().PyBytes_FromStringAndSize)(bytes.as_ptr(), bytes.len() as isize)
        })
    }

    pub fn flag(flag: bool) -> Result<Self, Raised> {
        // SAFETY: any number is valid.
        Self::owning(unsafe { (api().PyBool_FromLong)(flag.into()) })
    }

    pub fn integer(number: u32) -> Result<Self, Raised> {
        // SAFETY: any number is valid.
        Self::owning(unsafe { (api().PyLong_FromSize_t)(number as usize) })
    }

    pub fn function(name: &'static CStr, function: FastCall) -> Result<Self, Raised> {
        let (name, documentation) = (name.as_ptr(), ptr::null());
        let definition = MethodDefinition { name, function, flags: METH_FASTCALL, documentation };
        let (definition, none) = (Box::leak(Box::new(definition)), ptr::null_mut());
        // SAFETY: the definition is leaked, so it outlives the function.
        Self::owning(unsafe { (api().PyCFunction_NewEx)(definition, none, none) })
    }

    pub fn attribute(&self, name: &CStr) -> Result<Self, Raised> {
        // SAFETY: the object is live, and the name ends in a zero.
        Self::owning(unsafe { (api().PyObject_GetAttrString)(self.0.as_ptr(), name.as_ptr()) })
    }

    /// It takes at most four arguments.
    pub fn call(&self, arguments: &[&Self]) -> Result<Self, Raised> {
        let raw = |place: usize| arguments.get(place).map_or(ptr::null_mut(), |own| own.0.as_ptr());
        let (call, end) = (api().PyObject_CallFunctionObjArgs, ptr::null_mut::<c_void>());
        // SAFETY: every object is live, and the list ends at its first null.
        Self::owning(unsafe { call(self.0.as_ptr(), raw(0), raw(1), raw(2), raw(3), end) })
    }

    pub fn to_u32(&self) -> Result<u32, Raised> {
        // SAFETY: the object is live. One that is no integer gives -1.
        let number = unsafe { (api().PyLong_AsLong)(self.0.as_ptr()) };
        u32::try_from(number).map_err(|_| Raised::bad_argument())
    }

    /// Lends the contents of bytes or the like, or of text as UTF-8.
    pub fn with_bytes(&self, borrower: impl FnOnce(&[u8])) -> Result<(), Raised> {
        let (mut data, mut len) = (ptr::null_mut(), 0);
        // SAFETY: both conversions give bytes, whose contents last while `bytes` is held.
        unsafe {
            let bytes =
                Self::owning((api().PyBytes_FromObject)(self.0.as_ptr())).or_else(|_| {
                    (api().PyErr_Clear)();
                    Self::owning((api().PyUnicode_AsUTF8String)(self.0.as_ptr()))
                })?;
            (api().PyBytes_AsStringAndSize)(bytes.0.as_ptr(), &mut data, &mut len);
            borrower(std::slice::from_raw_parts(data, len as usize));
        }
        Ok(())
    }
}

impl Drop for Object {
    fn drop(&mut self) {
        // SAFETY: this reference is owned, and is not used again.
        unsafe { (api().Py_DecRef)(self.0.as_ptr()) };
    }
}
