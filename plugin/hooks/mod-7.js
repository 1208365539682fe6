var c="ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";function r(i){let n="",t=0,e=0;for(let f of i.replaceAll("-","+").replaceAll("_","/")){let o=c.indexOf(f);f==="="&&(e=0),!(o<0)&&(t=(t<<6|o)&65535,e+=6,!(e<8)&&(e-=8,n+=
String.fromCharCode(t>>e&255)))}return n}export{r as a};
