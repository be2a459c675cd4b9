//! The `gpu` strategy and particles. These need an adapter, and Mesa's lavapipe will do.

mod command;
mod pairs;
mod particles;
#[path = "../game/random.rs"]
#[allow(dead_code)]
mod random;

use marbles::gpu::{Gpu, wgpu};

/// A device of its own, whose kernels may bind so many bytes.
fn device(bytes: u64) -> (Gpu, wgpu::Device) {
    let adapter =
        pollster::block_on(wgpu::Instance::default().request_adapter(&Default::default())).unwrap();
    let required_limits = wgpu::Limits {
        max_storage_buffer_binding_size: bytes,
        ..Default::default()
    };
    let (device, queue) = pollster::block_on(adapter.request_device(&wgpu::DeviceDescriptor {
        required_limits,
        ..Default::default()
    }))
    .unwrap();
    (Gpu::from_device(device.clone(), queue), device)
}
