#!/usr/bin/env node
"use strict";var b=require("node:path");var D=require("node:fs"),L=require("node:path"),v=require("node:vm");var c=require("node:fs"),g=require("node:path"),H=require("node:vm");var p=require("node:fs"),A=require("node:path"),R=864e5;function C(n){let r=process.platform==="win32"?process.env.USERPROFILE:process.env.HOME;return r?`${r}/.catchfall/${n}`:void 0}function E(n,r){for(let e of(0,p.readdirSync)(n)){let t=(0,A.join)(
n,e),i=(0,p.statSync)(t,{throwIfNoEntry:!1});i&&Date.now()-i.mtimeMs>r*R&&(0,p.rmSync)(t,{recursive:!0,force:!0})}}var I=30,F=170,l=3,k=F*2*l+1;function _(n){let r=new DataView(n.buffer,n.byteOffset,n.length),e=n.length+1;for(let t=0;t+4<=n.length;t+=512)e=e*31+r.getInt32(t)>>>0;return e}function B(n,r){let e=new Uint32Array(k),t;try{if(t=(0,c.openSync)(
n,"r"),(0,c.readSync)(t,e,0,e.byteLength,0),(0,c.readSync)(t,new Uint8Array(1),0,1,(e.at(-1)??0)-1)===0)return}catch{return}let i=(o,a)=>{let[u=0,d=0,f]=e.subarray(a*l),m=o.subarray(0,(0,c.readSync)(t,o,0,d,u));return _(m)===f?m:void 0};return o=>{
try{let[,a=0,,,u=0]=e.subarray(2*o*l),d=Buffer.allocUnsafeSlow(Math.max(a,u)),f=i(d,2*o+1)?.toString("latin1"),m=i(d,2*o);return f&&m?new H.Script(f,{filename:r,cachedData:m}):void 0}catch{return}}}function M(n){let r=n.flatMap(({source:i,script:o})=>[
o.createCachedData(),Buffer.from(i,"latin1")]),e=new Uint32Array(k),t=e.byteLength;for(let[i,o]of r.entries())e.set([t,o.length,_(o)],i*l),t+=o.length;return e[k-1]=t,Buffer.concat([new Uint8Array(e.buffer),...r])}function y(n){try{(0,c.rmSync)(
n,{force:!0})}catch{}}function T(n,r){let e=`${n}.${process.pid}`;try{(0,c.mkdirSync)((0,g.dirname)(n),{recursive:!0,mode:448}),E((0,g.dirname)(n),I),(0,c.writeFileSync)(e,"",{mode:384}),(0,c.writeFileSync)(e,M(r()),{flush:!0}),(0,c.renameSync)(
e,n)}catch{y(e)}}var U=`
// ---
`;function w(n,r){let e=[],t,i=[],o=[],a={},x=[i,o,s=>(o[s]||n(e.findIndex(h=>s<h))(...x),i[s]??=o[s]?.(),i[s]),(s,h)=>{i.length=o.length=s,e=h},s=>{t=s},s=>(a[s]??=r(s),a[s])];if(n(0)(...x),!t)throw new Error("The bundle of the hook is inc\
omplete.");return t}function $(){let n=require("node:v8"),r=n.cachedDataVersionTag();return n.setFlagsFromString("--no-sparkplug"),()=>{n.cachedDataVersionTag()!==r&&n.setFlagsFromString("--sparkplug")}}function O(n){return(0,D.readFileSync)(n,"latin1").replaceAll(
`\r
`,`
`).split(U)}function q(n,r){let e=$(),t=O(n),i=[],o=u=>{let d=t[u]??"";return i[u]??={source:d,script:new v.Script(d,{filename:n})},i[u]},a=w(u=>o(u).script.runInThisContext(),require);a.runHook(),r&&T(r,()=>{a.warmUp((0,L.dirname)(r));let u=t.
map((d,f)=>o(f));return e(),u})}function P(n){let r=C(`cache/hook-2b42c088d87a026f-${process.versions.v8}-${process.arch}`),e=r?B(r,n):void 0,t=e?.(0);if(!r||!e||!t||t.cachedDataRejected){q(n,r);return}let i=o=>(y(r),new v.Script(O(n)[o]??"",
{filename:n}));w(o=>(o===0?t:e(o)??i(o)).runInThisContext(),require).runHook()}var S=process.argv.slice(2);S.length===1&&S[0]==="hook"?(P((0,b.join)(__dirname,"hook.cjs")),process.exit()):require((0,b.join)(__dirname,"cli.cjs")).main(S);
